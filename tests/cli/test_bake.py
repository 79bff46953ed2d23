import json
import re
import subprocess

from pictures import Picture
from support import FIXTURES, RED, ToolTest, data_uri, emitter, item, sha256

CAMPFIRE, EXPLOSION = FIXTURES / "effects/campfire.json", FIXTURES / "effects/explosion.json"
TINY = ["--size", "24x16"]


def square(*behaviours, life=1, **rest):
    """One white square of side 10, which appears in the first step."""
    return {"emitters": [emitter([item("Life", min=life)], behaviours, rate={}, totalEmitTimes=1, **rest)]}


class Bake(ToolTest):
    def sheet(self, effect, *flags):
        self.run_tool("step", effect, "--sheet", "fx.png", *TINY, *flags)
        return self.read_json("fx.sheet.json")

    def test_snapshots_are_named_for_their_steps_and_drawn_to_scale(self):
        self.write("a.json", square(item("Color", colorA="#800000"), position={"x": 5, "y": 5}))
        self.run_tool("step", "a.json", "--at", "0,30", "--png", "out", "--size", "40x20", "--ortho", 20,
                      "--background", "#0000ff")
        self.assertEqual(self.files("out"), ["frame-00000.png", "frame-00030.png"])
        picture = Picture(self.read("out/frame-00030.png"))
        # 128 is encoded as 188.
        lit = {(x, y) for x in range(40) for y in range(20) if picture.pixel(x, y) == (188, 0, 0)}
        self.assertEqual(lit, {(x, y) for x in range(20, 30) for y in range(10)})
        self.assertEqual(picture.pixel(0, 0), (0, 0, 255))

    def test_supersampling_gives_an_edge_its_share(self):
        self.write("a.json", square(position={"x": 0.25}))
        self.run_tool("step", "a.json", "--at", 1, "--png", ".", "--size", 20, "--ortho", 20, "--supersample", 4,
                      "--background", "transparent")
        picture = Picture(self.read("frame-00001.png"))
        self.assertEqual([picture.pixel(x, 10) for x in (5, 10, 15)],
                         [(255, 255, 255, 191), (255, 255, 255, 255), (255, 255, 255, 64)])

    def test_a_sheet_is_described_beside_it_and_never_over_the_effect(self):
        effect = self.write("fx.json", square(position={"x": 10})).read_bytes()
        sheet = self.sheet("fx.json", "--frames", 5, "--columns", 2, "--padding", 3, "--ortho", 32,
                           "--camera", "12,4,50", "--look-at", "12,4,0")
        self.assertEqual((self.files(), self.read("fx.json")), (["fx.json", "fx.png", "fx.sheet.json"], effect))
        self.assertEqual([sheet["frames"][name]["frame"] for name in sheet["animations"]["fx"]],
                         [{"x": 27 * (i % 2), "y": 19 * (i // 2), "w": 24, "h": 16} for i in range(5)])
        picture, meta = Picture(self.read("fx.png")), sheet["meta"]
        self.assertEqual([(picture.width, picture.height), meta["size"]], [(51, 54), {"w": 51, "h": 54}])
        self.assertEqual([meta[key] for key in ["image", "pivot", "worldSize", "blendMode", "alpha"]],
                         ["fx.png", {"x": 0.25, "y": 0.625}, {"w": 48, "h": 32}, "normal", "straight"])
        self.assertEqual(self.sheet("fx.json", "--frames", 5, "--columns", 2, "--power-of-two")["meta"]["size"],
                         {"w": 64, "h": 64})

    def test_any_two_of_frames_fps_and_duration_fix_the_third(self):
        for flags in ["--frames 10 --fps 20", "--frames 10 --duration 0.5", "--fps 20 --duration 0.5",
                      "--frames 10 --fps 20 --duration 0.5"]:
            sheet = self.sheet(CAMPFIRE, *flags.split())
            self.assertEqual((len(sheet["frames"]), sheet["meta"]["frameRate"]), (10, 20))
        self.assert_refused("usage", "step", CAMPFIRE, "--sheet", "b.png", "--frames", 9, "--fps", 9, "--duration", 9,
                            status=2)

    def test_a_frame_is_the_snapshot_of_the_nearest_step_through_the_printed_camera(self):
        text = self.run_tool("step", EXPLOSION, "--sheet", "fx.png", *TINY, "--start", 0.25, "--fps", 10, "--frames", 3,
                             "--columns", 3).stdout.decode()
        camera = re.search("camera: (.*)", text)[1].split()
        self.run_tool("step", EXPLOSION, "--png", ".", "--at", "15,21,27", *TINY, *camera,
                      "--background", "transparent")
        for index, step in enumerate([15, 21, 27]):
            self.assertEqual(Picture(self.read("fx.png")).cell(24 * index, 0, 24, 16),
                             Picture(self.read(f"frame-{step:05}.png")).cell(0, 0, 24, 16))

    def test_the_pixels_do_not_depend_on_the_threads(self):
        for jobs in [1, 2]:
            self.run_tool("step", EXPLOSION, "--sheet", f"{jobs}.png", "--size", 48, "--frames", 20, "-j", jobs)
        self.assertEqual(self.read("1.png"), self.read("2.png"))

    def test_what_spoils_a_flipbook_is_said(self):
        mover = emitter([item("Life", min=0.3)], emitterBehaviours=[item("Force", fx=1)])
        for emitters, flags, code, words in [([mover], ["--loop"], "cannot-loop", "emitter 0 moves"),
                                             ([emitter()], ["--loop"], "cannot-loop", "for ever"),
                                             ([emitter()], ["--camera", "0,0,5"], "clipped", "4 of 4")]:
            self.write("a.json", {"emitters": emitters})
            [found] = self.diagnostics("step", "a.json", "--sheet", "fx.png", *TINY, "--frames", 4, *flags, status=0)
            self.assertEqual((found["code"], words in found["message"]), (code, True))
            self.assertFalse(self.read_json("fx.sheet.json")["meta"]["loop"])

    def test_an_emitter_that_turns_loops_in_whole_turns(self):
        # It turns by that many degrees in each step of 0.0167 s.
        for degrees, steps in [(10, 3 * 36), (1, 360)]:
            turner = emitter([item("Life", min=0.3)], emitterBehaviours=[item("Rotate", x=0, y=0, z=degrees)])
            sheet = self.sheet(self.write("a.json", {"emitters": [turner]}), "--loop")
            self.assertTrue(sheet["meta"]["loop"])
            self.assertAlmostEqual(len(sheet["frames"]) / sheet["meta"]["frameRate"] / 0.0167, steps, delta=1)
            self.assertTrue(self.sheet("a.json", "--loop", "--fps", 4)["meta"]["loop"])
        self.assertFalse(self.sheet("a.json", "--loop", "--duration", 3)["meta"]["loop"])

    def test_a_sheet_past_the_limit_is_refused_with_sizes_that_fit(self):
        self.assert_refused("limit-exceeded", "step", CAMPFIRE, "--sheet", "fx.png", "--size", 2048,
                            says="--size 1024x1024 or --frames 16 would fit")

    def test_what_cannot_be_drawn_is_an_error_and_writes_nothing(self):
        for initializer, code, words in [
            (item("Texture", texture=data_uri(RED[:-20])), "image-damaged", sha256(RED[:-20])),
            (item("Texture", texture=data_uri(b"\0\0\0 ftypavif")), "image-unsupported", "image/avif"),
            (item("Texture", texture="absent.png"), "asset-missing", "absent.png"),
            (item("Body", body="dot"), "body-not-drawable", "body"),
        ]:
            self.write("a.json", {"emitters": [emitter([initializer])]})
            found = self.assert_refused(code, "step", "a.json", "--png", "out", "--dump", "dump", says=words)
            self.assertTrue(found["pointer"].startswith("/emitters/0/initializers/0/properties"))
        self.write("a.json", square(item("Alpha", alphaA=0)))
        self.assert_refused("nothing-visible", "step", "a.json", "--sheet", "fx.png", "--anim", "fx.gif")

    def test_flags_that_would_do_nothing_are_wrong_usage(self):
        for flags in ["--size 9", "--loop", "--png a --frames 3", "--sheet a.png --at 3", "--anim a.webp --padding 1",
                      "--sheet a.json", "--anim a.mp4", "--png a --camera 0,0,0", "--png a --camera 1,2",
                      "--png a --size 0", "--png a --alpha straight", "--anim a.gif --background transparent",
                      "--png a --camera auto --look-at 1,1,1", "--png a --background nonsense", "--raw - --dump -"]:
            self.run_tool("step", CAMPFIRE, *flags.split(), status=2)
        self.assertEqual(self.files(), [])

    def test_raw_frames_are_the_cells_of_the_sheet(self):
        raw = self.run_tool("step", EXPLOSION, "--sheet", "fx.png", "--raw", "-", *TINY, "--frames", 4, "--columns", 1,
                            "--background", "transparent").stdout
        self.assertEqual(raw, Picture(self.read("fx.png")).cell(0, 0, 24, 64))

    def decode_frame(self, name, number):
        subprocess.run(f"webpmux -get frame {number} {name} -o still.webp && dwebp -pam still.webp -o still.pam",
                       shell=True, cwd=self.dir, check=True, capture_output=True)
        return self.read("still.pam").partition(b"ENDHDR\n")[2]

    def test_animations_hold_every_frame_for_its_time(self):
        flags = ["--size", 48, "--frames", 6, "--fps", 20, "--start", 0.1, "--camera", "0,0,20"]
        raw = self.run_tool("step", EXPLOSION, "--anim", "a.webp", "--raw", "-", *flags).stdout
        self.run_tool("step", EXPLOSION, "--anim", "a.gif", *flags)
        subprocess.run(["gif2webp", "-quiet", "-kmax", "1", "a.gif", "-o", "gif.webp"], cwd=self.dir, check=True)
        for name, most_error in [("a.webp", 3), ("gif.webp", 1)]:
            listing = subprocess.check_output(["webpinfo", name], cwd=self.dir, text=True)
            self.assertEqual(re.findall(r"Duration: (\d+)", listing), ["50"] * 6)
            self.assertRegex(listing, r"Loop count\s*: 0")
            shown = b"".join(self.decode_frame(name, number) for number in range(1, 7))
            self.assertEqual(len(shown), len(raw))
            self.assertLess(sum(abs(a - b) for a, b in zip(shown, raw)) / len(raw), most_error)

    def test_the_report_names_the_camera(self):
        report = json.loads(self.run_tool("step", CAMPFIRE, "--png", "out", *TINY, "--json").stdout)["files"][0]
        self.assertEqual(report["snapshots"]["camera"], "--camera=0,0,100 --look-at=0,0,0 --fov 50")

    def test_the_warnings_about_a_look_are_those_of_the_target(self):
        # A point that turns shows other tiles of GPURenderer's atlas, but nothing turns before three-nebula 11.
        start = [item("Texture", texture=data_uri(RED)), item("Life", min=1)]
        emitters = [emitter(start, [item("Color", colorA="#ffffff"), item("Rotate", x=0, y=0, z=degrees)])
                    for degrees in [0, 5]]
        self.write("a.json", {"emitters": emitters})
        for tool, *output in [("step", "--sheet", "fx.png"), ("atlas", "-o", "fx")]:
            for target, is_faulty in [("13.3.0", True), ("10.0.3", False)]:
                with self.subTest(tool=tool, target=target):
                    found = self.diagnostics(tool, "a.json", *output, *TINY, "--frames", 2, "--look", "gpu",
                                             "--target", target, status=0)
                    self.assertEqual("gpu-look-fault" in [entry["code"] for entry in found], is_faulty)

    def test_the_warnings_about_a_look_are_those_of_the_density(self):
        # GPURenderer has room for 2,500 particles.
        start = [item("Texture", texture=data_uri(RED)), item("Life", min=1), item("Radius", width=1)]
        for count, density, is_faulty in [(2000, 1, False), (2000, 2, True), (4000, 0.5, False)]:
            rate = {"particlesMin": count, "particlesMax": count, "perSecondMin": 0.01}
            self.write("a.json", {"emitters": [emitter(start, [item("Color", colorA="#ffffff")], rate=rate,
                                                       totalEmitTimes=1)]})
            for tool, *output in [("step", "--sheet", "fx.png"), ("atlas", "-o", "fx")]:
                with self.subTest(tool=tool, count=count, density=density):
                    found = self.diagnostics(tool, "a.json", *output, *TINY, "--frames", 2, "--look", "gpu",
                                             "--density", density, status=0)
                    self.assertEqual("gpu-look-fault" in [entry["code"] for entry in found], is_faulty)

    def test_the_warnings_about_an_effect_are_those_of_the_target(self):
        # three.js takes MultiplyBlending with straight alpha until r178.
        texture = item("Texture", texture=data_uri(RED), materialProperties={"blending": "MultiplyBlending"})
        self.write("a.json", {"emitters": [emitter([texture, item("Life", min=1)])]})
        for command in [("step", "--sheet", "fx.png"), ("atlas", "-o", "fx"),
                        ("step", "--sheet", "fx.png", "--set", "/emitters/0/rate/particlesMax=4")]:
            for three, is_rejected in [(185, True), (150, False)]:
                with self.subTest(command=command, three=three):
                    found = self.diagnostics(*command, "a.json", *TINY, "--frames", 2, "--three", three, status=0)
                    self.assertEqual("blend-rejected" in [entry["code"] for entry in found], is_rejected)
