"""The two builds make the same files, and accept each other's goldens."""
import json
import wave
from pathlib import Path

import media
from kinds import burst, modules
from support import BUILD, FIXTURES, NATIVE_BUILD, OUTSIDE, ToolTest, data_uri, effect, needs_outside_data, sha256
from test_sound import sound, stock

OURS = FIXTURES / "effects"


class Both(ToolTest):
    def outputs_of(self, build, tool, *arguments):
        """The hash of each file that the tool writes into out/."""
        self.run_tool(tool, *arguments, build=build)
        found = {name: sha256(self.read(f"out/{name}")) for name in self.files("out")}
        (self.dir / "out").rename(self.dir / f"seen-{len(list(self.dir.iterdir()))}")
        return found

    def assert_same(self, *command):
        native = self.outputs_of(NATIVE_BUILD, *command)
        self.assertTrue(native)
        self.assertEqual(self.outputs_of(BUILD, *command), native)
        return native

    def test_our_bundles(self):
        self.assert_same("pack", OURS, "-o", "out")

    @needs_outside_data
    def test_the_bundles_of_the_corpus(self):
        effects = sorted(Path(OUTSIDE, "corpus").glob("*/*.json"))
        for folder in sorted({effect.parent for effect in effects}):
            with self.subTest(folder.name):
                named = [effect for effect in effects if effect.parent == folder]
                self.assertEqual(len(self.assert_same("pack", *named, "-o", "out/")), len(named))

    def test_flipbooks_on_any_number_of_threads(self):
        for threads, animation in [(1, "webp"), (2, "gif")]:
            self.assert_same("step", OURS / "explosion.json", "--sheet", "out/a.png", "--anim", f"out/a.{animation}",
                             "--size", "96x96", "-j", threads)

    def test_each_kind_of_image(self):
        images = media.images()
        for name, content in images.items():
            self.write(f"fx/{name}.json", effect(data_uri(content)))
        pictures = self.assert_same("step", "fx", "--png", "out", "--camera", "auto", "--size", 48)
        self.assertEqual(len(pictures), len(images))

    def test_each_kind_of_sound_is_within_a_level_or_two(self):
        tones = {file.name: file.read_bytes() for file in (FIXTURES / "sounds").glob("tone.*")}
        for name, content in (tones | media.sounds()).items():
            self.write("a.json", {"emitters": [stock(sound(src=data_uri(content, "audio/wav")))]})
            mixes = []
            for build in [NATIVE_BUILD, BUILD]:
                self.run_tool("step", "a.json", "--wav", "a.wav", "--start", 0, "--duration", 1, build=build)
                with wave.open(str(self.dir / "a.wav")) as mix:
                    mixes.append(memoryview(mix.readframes(mix.getnframes())).cast("h"))
            with self.subTest(name):
                self.assertGreater(max(mixes[0]), 1000)
                self.assertLessEqual(max(abs(a - b) for a, b in zip(*mixes, strict=True)), 2)

    def check_goldens_carry(self, effects):
        for recorder, checker in [(NATIVE_BUILD, BUILD), (BUILD, NATIVE_BUILD)]:
            report = self.report_of(recorder, effects, "--golden", recorder.name, "--update")
            self.assertEqual(self.report_of(checker, effects, "--golden", recorder.name), report)
            self.assertTrue(self.files(recorder.name))

    def report_of(self, build, *arguments):
        result = self.run_tool("verify", *arguments, "--json", build=build, status=[0, 1])
        return {Path(file["path"]).name: sorted(found["code"] for found in file["diagnostics"])
                for file in json.loads(result.stdout)["files"]}

    def test_our_goldens_carry_both_ways(self):
        self.check_goldens_carry(OURS)

    @needs_outside_data
    def test_the_goldens_of_the_corpus_carry_both_ways(self):
        self.check_goldens_carry(Path(OUTSIDE, "corpus"))

    def test_a_digest_says_which_build_it_is_from(self):
        self.assertRegex(self.run_tool("step", OURS / "portal.json").messages, "WebAssembly's digest.*native")
        self.assertEqual(self.run_tool("step", OURS / "portal.json", build=NATIVE_BUILD).messages, "")
        for build, name in [(BUILD, "webassembly"), (NATIVE_BUILD, "native")]:
            report = json.loads(self.run_tool("step", OURS / "portal.json", "--json", build=build).stdout)
            self.assertEqual(report["files"][0]["build"], name)

    def test_the_gpu_stays_native_and_says_so(self):
        self.write("a.json", {"emitters": [modules(burst(100_000), capacity=100_000)]})
        found = self.assert_refused("gpu-unavailable", "step", "a.json", "--backend", "gpu", status=3)
        self.assertIn("native", found["message"] + found["fix"])
        self.assertIn(b"cpu", self.run_tool("step", "a.json", "--backend", "auto").stdout.lower())
