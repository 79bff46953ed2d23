"""A message names the cause of a fault, once."""
import json
import unicodedata
import xml.etree.ElementTree as ElementTree

import media
from support import FIXTURES, RED, ToolTest, data_uri, effect, emitter, item, png, ref, sha256
from test_sound import sound, stock

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{sha256(RED)}\nsize {len(RED)}\n"
CONFLICT = '{\n<<<<<<< HEAD\n  "bundleVersion": 1\n=======\n  "bundleVersion": 2\n>>>>>>> theirs\n}\n'


class Causes(ToolTest):
    def errors(self, *command):
        return [found for found in self.diagnostics(*command, status=[1, 2, 4]) if found["severity"] == "error"]

    def assert_says(self, words, *command):
        [error] = self.errors(*command)
        self.assertIn(words, error["message"] + " " + error.get("fix", ""))

    def save_project(self):
        """Returns each file of it that a tool reads, and the command that reads it."""
        self.write("dot.png", RED)
        self.write("a.json", effect("dot.png"))
        self.write("atlas.json", {"emitters": [{"kind": "modules", "frames": "frames.json"}]})
        self.run_tool("export", "a.json", "--mode", "refs", "-o", "refs")
        self.run_tool("pack", "a.json")
        self.run_tool("unpack", "a.nebula", "-o", "open")
        self.run_tool("verify", "a.json", "--golden", "goldens", "--update")
        golden = "verify a.json --golden goldens"
        texts = {"a.json": "pack a.json", "nebula.config.json": "verify a.json", "goldens/a.golden.json": golden,
                 "base.json": "verify a.json --baseline base.json", "open/manifest.json": "verify open"}
        others = {"dot.png": "pack a.json", "a.nebula": "unpack a.nebula", "frames.json": "pack atlas.json",
                  f"refs/assets/{sha256(RED)}": "pack refs/system.json", f"open/assets/{sha256(RED)}": "verify open",
                  "open/system.json": "verify open", "goldens/" + self.files("goldens")[-1]: golden}
        return texts, others

    def check_in_place_of(self, files, content, words):
        for name, command in files.items():
            with self.subTest(name):
                old = self.read(name) if (self.dir / name).exists() else None
                self.write(name, content)
                try:
                    self.assertIn(words, self.run_tool(*command.split(), status=[0, 1, 2, 4]).messages)
                finally:
                    self.write(name, old) if old else (self.dir / name).unlink()

    def test_a_git_lfs_pointer_wherever_a_file_is_read(self):
        texts, others = self.save_project()
        for words in ["Git LFS pointer", "git lfs pull"]:
            self.check_in_place_of(texts | others, POINTER, words)

    def test_a_merge_conflict_in_any_text(self):
        texts, _ = self.save_project()
        for content in [CONFLICT, CONFLICT.replace("\n", "\r\n"), CONFLICT[2:]]:
            self.check_in_place_of(texts, content, "merge conflict")
        self.check_in_place_of(texts, CONFLICT, "keep one side")

    def test_a_name_that_differs_only_in_case_or_unicode_form(self):
        on_disk = unicodedata.normalize("NFD", "art/Éclair.png")
        self.write(on_disk, RED)
        for written in [on_disk.lower(), on_disk.replace("art", "Art"), unicodedata.normalize("NFC", on_disk)]:
            self.write("a.json", effect(written))
            self.assert_says(f'write "{on_disk}"', "pack", "a.json")
        self.write("a.json", effect("art/Eclair.png"))
        self.assertNotIn("letter case", self.errors("pack", "a.json")[0]["fix"])

    def test_only_a_path_from_the_root_is_looked_for_in_the_folder_that_is_served(self):
        self.write("package.json", {})
        self.write("public/dot.png", RED)
        self.write("src/a.json", effect("/Dot.png"))
        self.assert_says('write "/dot.png"', "pack", "src/a.json")
        self.write("src/a.json", effect("Dot.png"))
        self.assertNotIn("public", self.errors("pack", "src/a.json")[0]["message"])

    def test_no_near_name_is_offered_from_outside_the_folders_that_may_be_read(self):
        self.write("private/Photo.png", RED)
        self.write("fx/a.json", effect("../Private/photo.png"))
        self.assertNotIn("Photo", json.dumps(self.errors("pack", "fx/a.json")))

    def test_a_path_on_a_drive_of_the_author(self):
        for path in ["C:\\Users\\me\\dot.png", "D:/art/dot.png", "/Users/me/dot.png", "file:///home/me/dot.png"]:
            self.write("a.json", effect(path))
            self.assert_says("own drive", "pack", "a.json")

    def test_invisible_characters_are_named_and_never_printed(self):
        for code in [0x200b, 0x202e, 0x2066, 0xa0]:
            self.write("a.json", json.dumps({"emitters": [emitter(**{f"li{chr(code)}fe": 1})]}, ensure_ascii=False))
            for form in ["text", "github", "markdown", "junit"]:
                result = self.run_tool("verify", "a.json", "--format", form)
                self.assertIn(f"U+{code:04X}", result.messages + result.stdout.decode())
                self.assertNotIn(chr(code), result.messages + result.stdout.decode())

    def test_a_format_that_we_do_not_read_is_named_with_what_to_convert_it_to(self):
        for name, words in [("a.tiff", "TIFF"), ("a.tga", "TGA"), ("a.exr", "OpenEXR")]:
            content = self.write(name, media.still(name)).read_bytes()
            for texture in [name, data_uri(content)]:
                self.write("a.json", effect(texture))
                self.assert_says(f"{words} image convert it to PNG", "verify", "a.json")
        for name, words in [("a.m4a", "M4A"), ("a.aac", "AAC"), ("a.aiff", "AIFF"), ("a.webm", "WebM")]:
            content = self.write(name, media.ffmpeg(media.NOISE, name)).read_bytes()
            for source in [name, data_uri(content)]:
                self.write("a.json", {"emitters": [stock(sound(src=source))]})
                self.assert_says(words, "verify", "a.json")
                self.assert_says("convert it to MP3", "verify", "a.json")

    def test_one_wrong_number_gives_one_error(self):
        def numbers(value):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(inner, (dict, list)):
                    yield from numbers(inner)
                elif isinstance(inner, (int, float)):
                    yield value, key

        self.write("fx/chime.flac", (FIXTURES / "effects/chime.flac").read_bytes())
        for name in ["chimes", "star-fountain", "fireworks-trails"]:
            source = json.loads((FIXTURES / f"effects/{name}.json").read_text())
            for index, (holder, key) in enumerate(list(numbers(source))[:60]):
                kept = holder[key]
                for kind, holder[key] in {"null": None, "text": "many"}.items():
                    self.write(f"fx/{name}-{index}-{kind}.json", source)
                holder[key] = kept
        files = json.loads(self.run_tool("verify", "fx", "--no-step", "--json", status=1).stdout)["files"]
        errors = {file["path"]: [found["message"] for found in file["diagnostics"] if found["severity"] == "error"]
                  for file in files}
        self.assertGreater(sum(map(bool, errors.values())), 50)
        self.assertEqual({path: found for path, found in errors.items() if len(found) > 1}, {})
        self.assertNotIn(" nan", str(errors))

    def test_no_camera_is_made_of_numbers_that_overflow(self):
        for field, value in [("size", [1e308, 4]), ("position", {"x": 1e308, "y": -1e308})]:
            self.write("a.json", {"emitters": [{"kind": "modules", field: value,
                                                "spawn": [{"type": "RateSpawn", "rate": 60}]}]})
            printed = self.run_tool("step", "a.json", "--png", "out", "--camera", "auto", status=[0, 1]).stdout
            self.assertNotRegex(printed.decode(), r"camera:.*(nan|inf)")
            self.run_tool("verify", "a.json", "--golden", "goldens", "--update", status=[0, 1])
            for name in self.files():
                if name.endswith(".golden.json"):
                    self.assertNotRegex(json.dumps(self.read_json(name)["pictures"]), "null|NaN|Infinity")

    def test_standard_input_named_twice_counts_once(self):
        text = json.dumps(effect()).encode()
        for command in ["pack -o a.nebula", "migrate -o b.json", "export --mode embed -o c.json",
                        "optimize -o d.nebula", "verify", "step", "inspect"]:
            tool, *flags = command.split()
            self.run_tool(tool, "-", *flags, input=text)
            once, twice = (self.run_tool(tool, *dashes, *flags, input=text).stdout for dashes in ["-", "--"])
            self.assertEqual(twice, once)
        self.run_tool("unpack", "-", "-", "-o", "open", input=self.read("a.nebula"))

    def test_a_ref_and_its_url_are_one_texture_even_when_the_file_is_absent(self):
        self.write("refs.json", effect(ref(RED)))
        for data, is_same in [(RED, True), (png(3), False)]:
            self.write("url.json", effect(f"https://example.com/assets/{sha256(data)}.png"))
            report = self.run_tool("inspect", "--diff", "refs.json", "url.json", status=[0, 4]).stdout
            self.assertEqual(b"/texture" not in report, is_same)


class OtherPrograms(ToolTest):
    def test_junit_has_the_attributes_of_the_schema_of_jenkins(self):
        self.write("a.json", effect())
        suites = ElementTree.fromstring(self.run_tool("verify", "a.json", "--format", "junit").stdout)
        self.assertEqual([set(element.attrib) for element in suites.iter()][:3], [
            {"tests", "failures", "errors", "time"}, {"name", "tests", "failures", "errors", "time"},
            {"classname", "name", "time"}])
        self.assertRegex(suites[0].get("time"), r"^\d+\.\d{3}$")

    def test_github_is_given_a_path_from_the_top_of_the_repository(self):
        self.write(".git/HEAD", "")
        self.write("game/fx/a.json", {"emitters": [emitter([item("Life")], colour=1)]})
        self.dir /= "game"
        for path in ["fx", self.dir / "fx/a.json"]:
            self.assertIn(b" file=game/fx/a.json,", self.run_tool("verify", path, "--format", "github").stdout)

    def test_the_ranges_of_a_sound_may_be_lists(self):
        mixes = []
        for spelt in [lambda *ends: list(ends), lambda low, high: {"type": "Range", "min": low, "max": high}]:
            self.write("a.json", {"emitters": [stock(sound(detuneCents=spelt(-900, 300), startOffsetMs=spelt(5, 40)))]})
            mixes.append(self.run_tool("step", "a.json", "--wav", "-", "--start", 0, "--duration", 0.5).stdout)
        self.assertEqual(mixes[0], mixes[1])
