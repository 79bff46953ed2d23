"""nebula-step's ranges, sequences, WebP files and folders."""
import json
import re
import subprocess

from pictures import Picture
from squares import effect_of, square
from support import FIXTURES, RED, ToolTest, effect
from textures import rgba_of

CAMPFIRE, EXPLOSION = FIXTURES / "effects/campfire.json", FIXTURES / "effects/explosion.json"
SMALL = ["--size", "24x16", "--frames", 4]


class Outputs(ToolTest):
    def test_at_takes_ranges(self):
        report = json.loads(self.run_tool("step", EXPLOSION, "--at", "40, 2-4,0-25:10", "--json").stdout)
        self.assertEqual([entry["step"] for entry in report["files"][0]["steps"]], [0, 2, 3, 4, 10, 20, 40])
        for wrong in ["5-2", "1-", "-3", "1-9:0", "1-2-3", "1:2", "0-99999999"]:
            self.run_tool("step", EXPLOSION, f"--at={wrong}", status=2)

    def test_a_sequence_and_a_webp_sheet_have_the_pixels_of_the_raw_frames(self):
        for alpha in ["straight", "premultiplied"]:
            raw = self.run_tool("step", EXPLOSION, *SMALL, "--raw", "-", "--sequence", "out", "--sheet", "a@2x.webp",
                                "--columns", 1, "--background", "transparent", "--alpha", alpha).stdout
            self.assertEqual(self.files("out"), [f"frame-0000{i}.png" for i in range(4)])
            self.assertEqual(b"".join(rgba_of(self.read("out/" + name))[2] for name in self.files("out")), raw)
            self.assertEqual((self.read("a@2x.webp")[8:12], rgba_of(self.read("a@2x.webp"))[2]), (b"WEBP", raw))
        sheet = self.read_json("a@2x.sheet.json")
        self.assertEqual([sheet["meta"][key] for key in ["image", "scale", "repeat"]], ["a@2x.webp", "2", False])
        self.assertEqual(sheet["frames"]["a@2x-0000"]["anchor"], sheet["meta"]["pivot"])

    def test_no_webp_frame_is_so_short_that_a_browser_slows_it(self):
        self.run_tool("step", CAMPFIRE, "--anim", "a.webp", "--size", 24, "--fps", 200, "--frames", 40, "--dt", 0.005)
        listing = subprocess.check_output(["webpinfo", "a.webp"], cwd=self.dir, text=True)
        durations = [int(text) for text in re.findall(r"Duration: (\d+)", listing)]
        self.assertGreater(min(durations), 10)
        self.assertAlmostEqual(sum(durations), 200, delta=10)

    def test_only_an_endless_effect_without_a_loop_is_told_of_it(self):
        for path, flags, is_told in [(CAMPFIRE, [], True), (CAMPFIRE, ["--loop"], False), (EXPLOSION, [], False)]:
            text = self.run_tool("step", path, "--sheet", "a.png", *SMALL, *flags).stdout.decode()
            self.assertEqual("--loop" in text, is_told)

    def test_a_folder_gives_what_each_effect_gives_alone(self):
        self.write("fx/a.json", EXPLOSION.read_bytes())
        self.write("fx/deep/b.v2.json", effect_of(square(life=2)))
        self.write("fx/broken.json", '{"emitters": [')
        self.write("fx/package.json", {})
        report = self.run_tool("step", "fx", "--sheet", "out", "--png", "out", *SMALL, "--json", status=1).stdout
        self.assertEqual([file.get("flipbook", {}).get("frames") for file in json.loads(report)["files"]], [4, None, 4])
        self.assertEqual(self.files("out"), ["a.png", "a.sheet.json", "a/frame-00060.png", "deep/b.v2.png",
                                             "deep/b.v2.sheet.json", "deep/b.v2/frame-00060.png"])
        self.run_tool("step", "fx/a.json", "--sheet", "a.png", *SMALL)
        for name in ["a.png", "a.sheet.json"]:
            self.assertEqual(self.read("out/" + name), self.read(name))
        self.assertEqual(Picture(self.read("out/deep/b.v2/frame-00060.png")).pixel(12, 8), (255, 255, 255))

    def test_one_effect_takes_a_folder_too(self):
        self.run_tool("step", EXPLOSION, "--sheet", "out/", "--image", "webp", *SMALL)
        self.assertEqual(self.files("out"), ["explosion.sheet.json", "explosion.webp"])

    def test_a_sheet_never_replaces_the_texture_of_another_effect(self):
        self.write("fx/smoke.json", effect_of(square()))
        self.write("fx/smoke.png", RED)
        self.write("fx/torch.json", effect("smoke.png"))
        self.assertIn("would replace an input", self.run_tool("step", "fx", "--sheet", "fx", *SMALL, status=2).messages)
        self.assertEqual(self.read("fx/smoke.png"), RED)

    def test_several_effects_need_a_folder_and_names_of_their_own(self):
        for folder in "ab":
            self.write(f"{folder}/fire.json", effect_of(square(side=ord(folder))))
        for flags in ["--sheet a.png", "--raw -", "--backend auto", "--png x --sequence x"]:
            self.run_tool("step", ".", *flags.split(), status=2)
        self.run_tool("step", "a", "b", "--sheet", "out", status=2)
        self.assertEqual(self.files(), ["a/fire.json", "b/fire.json"])
