"""--view, --fit and --size auto."""
import json

from pictures import Picture
from squares import effect_of, lit_box, square
from support import FIXTURES, ToolTest, item

CAMPFIRE = FIXTURES / "effects/campfire.json"
WITH_STRAY = effect_of(square(40), square(3, x=300))


class Framing(ToolTest):
    def report(self, effect, *flags):
        path = self.write("a.json", effect) if isinstance(effect, dict) else effect
        return json.loads(self.run_tool("step", path, "--json", *flags).stdout)["files"][0]

    def snapshot(self, effect, *flags):
        self.report(effect, "--png", ".", "--at", 5, *flags)
        return Picture(self.read("frame-00005.png"))

    def test_a_stray_spark_shrinks_the_effect_only_without_a_fit(self):
        self.assertLess(lit_box(self.snapshot(WITH_STRAY, "--size", 128, "--view", "front"))[3], 20)
        for projection in [[], ["--ortho", "auto"]]:
            left, top, width, height = lit_box(self.snapshot(WITH_STRAY, "--size", 128, "--fit", 99, *projection))
            # The edges fade over 8 pixels, which leaves 112.
            for side, start in [(width, left), (height, top)]:
                self.assertAlmostEqual(side, 112, delta=6)
                self.assertAlmostEqual(start, 8, delta=4)

    def test_the_frame_holds_the_share_of_light_that_was_asked(self):
        def light(camera, side):
            flags = ["--raw", "-", "--background", "transparent", "--alpha", "premultiplied", "--frames", 4]
            raw = self.run_tool("step", CAMPFIRE, *flags, *camera, "--size", side).stdout
            return sum(max(max(pixel) - 6, 0) for pixel in zip(*[iter(raw)] * 4))

        for fit in [80, 99]:
            report = self.report(CAMPFIRE, "--raw", "a", "--frames", 4, "--size", 64, "--fit", fit, "--ortho", "auto")
            eye, target, _, height, *_ = report["flipbook"]["camera"].split()
            # The fading edges are not counted.
            framed = light([eye, target, "--ortho", float(height) * 56 / 64], 56)
            whole = light([eye, target, "--ortho", 4 * float(height)], 256)
            self.assertTrue(fit - 0.5 <= 100 * framed / whole <= (fit + 100) / 2 + 3, framed / whole)

    def test_what_is_cut_fades_and_the_printed_flags_give_the_same_frames(self):
        flags = ["--frames", 3, "--columns", 1, "--alpha", "premultiplied"]
        flipbook = self.report(CAMPFIRE, "--sheet", "a.png", *flags, "--size", 64, "--fit", 60)["flipbook"]
        self.report(CAMPFIRE, "--sheet", "b.png", *flags, *flipbook["camera"].split())
        self.assertEqual(self.read("a.png"), self.read("b.png"))
        self.report(CAMPFIRE, "--sheet", "c.png", *flags, *flipbook["camera"].split()[:-2])
        faded, cut = Picture(self.read("a.png")), Picture(self.read("c.png"))
        edges = [(0, 0, 64, 1), (0, 63, 64, 1), (0, 0, 1, 64), (63, 0, 1, 64)]
        self.assertEqual({level for edge in edges for level in faded.cell(*edge)}, {0})
        self.assertGreater(max(level for edge in edges for level in cut.cell(*edge)), 30)
        self.assertEqual(faded.cell(4, 4, 56, 56), cut.cell(4, 4, 56, 56))

    def test_an_automatic_size_has_the_proportions_of_the_effect(self):
        wide = effect_of(square(x=-15), square(x=15))
        flipbook = self.report(wide, "--sheet", "a.png", "--frames", 1, "--size", "auto")["flipbook"]
        _, _, width, height = lit_box(Picture(self.read("a.png")))
        self.assertEqual(flipbook["width"], 256)
        self.assertAlmostEqual(width / height, 4, delta=0.1)
        self.assertAlmostEqual(flipbook["height"], height + 2 * 16, delta=6)

    def test_a_view_chooses_the_direction(self):
        spread = effect_of(square(), square(x=30), square(y=50), square(z=70))
        for view, proportions in [("front", 40 / 60), ("side", 80 / 60), ("top", 40 / 80)]:
            for fit in [[], ["--fit", 99]]:
                picture = self.snapshot(spread, "--view", view, "--ortho", "auto", "--size", 96, *fit)
                _, _, width, height = lit_box(picture)
                self.assertAlmostEqual(width / height, proportions, delta=0.04)

    def test_a_fit_leaves_the_front_only_for_what_is_edge_on_there(self):
        def direction(*emitters):
            self.report(effect_of(*emitters), "--sheet", "a.png", "--frames", 1, "--size", 32, "--fit", 99)
            camera = self.read_json("a.sheet.json")["meta"]["camera"]
            return [eye - target > 1 for eye, target in zip(camera["position"], camera["lookAt"])]

        self.assertEqual(direction(*[square(z=z) for z in range(-100, 1, 10)]), [False, False, True])
        self.assertEqual(direction(*[square(x=x, z=z) for x in (-50, 50) for z in (-50, 50)]), [False, True, True])

    def test_the_span_follows_what_can_be_seen(self):
        effect = effect_of(square(life=0.5), square(life=2, behaviours=[item("Alpha", alphaA=0, alphaB=0)]))
        for fit, frames in [([], 60), (["--fit", 99], 15)]:
            self.assertAlmostEqual(self.report(effect, "--sheet", "a.png", "--size", 8, *fit)["flipbook"]["frames"],
                                   frames, delta=1)

    def test_an_automatic_snapshot_finds_a_step_that_shows_something(self):
        shrinking = [item("Scale", scaleA=1, scaleB=0)]
        for folder, life in [("short", 0.5), ("long", 2)]:
            self.report(effect_of(square(life=life, behaviours=shrinking)), "--png", folder, "--camera", "auto")
        self.assertEqual([self.files("short"), self.files("long")], [["frame-00001.png"], ["frame-00060.png"]])

    def test_a_poor_result_warns_with_flags_that_mend_it(self):
        [warning] = self.report(WITH_STRAY, "--sheet", "a.png", "--frames", 2, "--view", "front")["diagnostics"]
        self.assertEqual((warning["code"], warning["severity"]), ("nothing-visible", "warning"))
        self.assertIn("--fit 99 and --size auto", warning["fix"])
        mended = self.report(WITH_STRAY, "--sheet", "a.png", "--frames", 2, "--fit", 99, "--size", "auto")
        self.assertEqual(mended["diagnostics"], [])

    def test_flags_that_contradict_are_wrong_usage(self):
        for flags in ["--fit 99", "--png a --fit 20", "--png a --view back", "--png a --fit 99 --camera 0,0,9",
                      "--png a --size auto --ortho 5", "--png a --view top --look-at 1,1,1", "--sheet a.png --fade 3"]:
            self.run_tool("step", CAMPFIRE, *flags.split(), status=2)
        self.assertEqual(self.files(), [])
