"""nebula-optimize --quality, held to frames that nebula-step draws and Python scores."""
import json

from optimizing import SMALL, OptimizeTest
from support import data_uri, png
from textures import decibels_over_lit, glow, image, rgba_of, sparks

GLOW = glow(128)
QUALITY = ["--quality", 40, *SMALL]
SVG = data_uri(b'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>', "image/svg+xml")


def module_effect(texture, scale=0.1, **rest):
    spawn = {"type": "RateSpawn", "rate": 30, "lifetime": 0.5, "scale": scale,
             "textureIndex": {"type": "Range", "min": 0, "max": 4},
             "position": {"type": "CircleArea", "centerX": 0, "centerY": 0, "radius": 120}}
    return {"emitters": [{"kind": "modules", "texture": data_uri(texture), "spawn": [spawn], **rest}]}


class Quality(OptimizeTest):
    def optimized(self, effect, *flags, ground=0):
        """Returns the report, once frames of another seed have borne it out."""
        self.write("a.json", effect)
        [report] = self.optimize("a.json", *flags)
        quality = report["quality"]
        self.assertTrue(report["judged"]["score"] == "lossless" or report["judged"]["score"] >= quality)
        self.assertGreaterEqual(self.worst_frame("a.json", "a.nebula", report["judged"], ground=ground), quality - 2)
        return report

    def test_small_sprites_get_a_small_texture_and_more_quality_costs_more(self):
        reports = [self.optimized(sparks(GLOW), "--quality", quality, *SMALL) for quality in [30, 55]]
        self.assertLessEqual(rgba_of(self.assets_in("a.nebula")[0])[0], 32)
        sizes = [report["textureBytes"]["after"] for report in reports]
        self.assertLess(sizes[0], sizes[1])
        self.assertLess(sizes[1], len(GLOW) / 10)

    def test_the_score_is_that_of_the_frame_that_it_names(self):
        judged = self.optimized(sparks(GLOW, radius=20), *QUALITY)["judged"]
        from_step = [*judged["flags"].split(), "--seed", judged["worst"]["seed"], "--frames", 1,
                     "--start", judged["worst"]["step"] * 0.0167, "--background", judged["worst"]["background"]]
        one, other = (self.run_tool("step", name, "--raw", "-", *from_step).stdout for name in ["a.json", "a.nebula"])
        self.assertAlmostEqual(decibels_over_lit(one, other), judged["score"], delta=0.011)

    def test_the_view_comes_from_flags_then_the_config_and_is_named(self):
        def width(*flags):
            report = self.optimized(sparks(GLOW, radius=20), *flags)
            return report["textures"][0]["after"]["width"], report["judged"]["view"]

        self.write("nebula.config.json", {"effects": {"a.json": {"quality": 40, "size": 128, "camera": [0, 0, 2000]}}})
        far, view = width()
        self.assertEqual((view["size"], view["camera"]["position"]), ("128x128", [0, 0, 2000]))
        near, view = width("--camera", "0,0,60")
        self.assertEqual(view["camera"]["position"], [0, 0, 60])
        self.assertGreater(near, far)
        _, view = width("--look", "gpu", "--three", "150")
        self.assertEqual((view["look"], view["three"]), ("gpu", 150))
        self.assertIn("--size 128x128 --camera=0,0,2000", self.run_tool("optimize", "a.json").stdout.decode())
        self.assertTrue(self.optimize("a.json", "--quality", "lossless")[0]["textures"][0]["lossless"])

    def test_the_default_picture_is_1080_pixels(self):
        self.write("a.json", sparks(glow(32)))
        self.assertEqual(self.optimize("a.json", "--quality", 40)[0]["judged"]["view"]["size"], "1080x1080")

    def test_a_shared_texture_stays_one_asset_and_satisfies_all_with_any_threads(self):
        self.write("fx/far.json", sparks(GLOW, glow(64, seed=2)))
        self.write("fx/near.json", sparks(GLOW, radius=60))
        reports = self.optimize("fx", "-o", "one", "-j", 1, *QUALITY)
        [shared] = self.assets_in("one/near.nebula")
        self.assertIn(shared, self.assets_in("one/far.nebula"))
        for report in reports:
            self.assertGreaterEqual(self.worst_frame(report["path"], report["output"], report["judged"]), 38)
        self.optimize("fx", "-o", "many", "-j", 5, *QUALITY)
        self.assertEqual(len(self.files("one")), 4)
        for name in self.files("one"):
            self.assertEqual(self.read("many/" + name), self.read("one/" + name), name)

        self.write("fx/nebula.config.json", {"quality": 40, "effects": {"near.json": {"quality": "lossless"}}})
        self.optimize("fx", "-o", "mixed", *SMALL)
        [shared] = self.assets_in("mixed/near.nebula")
        self.assertEqual(rgba_of(shared), rgba_of(GLOW))
        self.assertIn(shared, self.assets_in("mixed/far.nebula"))

    def test_a_late_close_up_counts(self):
        effect = sparks(GLOW, GLOW)
        late = effect["emitters"][1]
        late["rate"] = {"particlesMin": 1, "particlesMax": 1, "perSecondMin": 7, "perSecondMax": 7}
        late["initializers"][1:] = [{"type": "Life", "properties": {"min": 0.04}},
                                    {"type": "Radius", "properties": {"width": 90}}]
        self.write("a.json", effect)
        [report] = self.optimize("a.json", "--camera", "0,0,100", *QUALITY)
        self.assertEqual(report["textures"][0]["after"]["width"], 128)

    def test_dark_smoke_is_judged_on_a_light_ground(self):
        smoke = glow(128, paint=lambda level: (0, 0, 0, level))
        report = self.optimized(sparks(smoke, radius=40, blending="NormalBlending"), *QUALITY, ground=0xcc)
        self.assertEqual(report["judged"]["worst"]["background"], "#cccccc")

    def test_sprites_and_frames_keep_their_size(self):
        colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
        atlas = image(128, lambda x, y: (*(part - (x ^ y) % 5 if part else 0
                                           for part in colours[x // 64 + y // 64 * 2]),
                                         255))
        frames = [[x, y, 64, 64] for y in [0, 64] for x in [0, 64]]
        uneven = frames[:3] + [[64, 64, 32, 64]]
        cases = {"the whole texture": (module_effect(GLOW), True),
                 "sized by frame": (module_effect(atlas, frames=frames, size="frame"), True),
                 "frames of several sizes": (module_effect(atlas, frames=uneven, size="frame"), False),
                 "frames off the grid": (module_effect(atlas, frames=[[1, 1, 61, 61]], size=[64, 64]), False)}
        for name, (effect, shrinks) in cases.items():
            with self.subTest(name):
                self.assertEqual(self.optimized(effect, *QUALITY)["textures"][0]["after"]["width"] < 128, shrinks)

    def test_a_lempo_image_keeps_its_pixel_size(self):
        self.write("glow.png", GLOW)
        states = [{"role": role, "duration": 0.3, "shape": "custom", "customShapeRefs": ["glow.png"],
                   "appearance": {"size": 4}, "movement": {"minSpeed": 300}} for role in ["birth", "death"]]
        report = self.optimized({"version": "1.2", "type": "2d", "emitter": {}, "states": states}, *QUALITY)
        self.assertEqual(report["textures"][0]["after"]["width"], 128)
        self.assertLess(report["textureBytes"]["after"], len(GLOW) / 4)

    def test_png_alone_is_searched_too(self):
        self.optimized(sparks(GLOW), "--formats", "png", *QUALITY)
        [asset] = self.assets_in("a.nebula")
        self.assertTrue(asset.startswith(b"\x89PNG"))
        self.assertLess(len(asset), len(GLOW) / 10)

    def test_what_cannot_be_drawn_is_left_with_the_reason(self):
        self.write("a.json", sparks(GLOW, SVG))
        [report] = self.optimize("a.json", *QUALITY)
        [warning] = report["diagnostics"]
        self.assertEqual((warning["code"], warning["severity"]), ("not-judged", "warning"))
        self.assertIn("image/svg+xml", warning["message"])
        self.assertIn(GLOW, self.assets_in("a.nebula"))

    def test_a_texture_that_is_out_of_view_keeps_its_pixels(self):
        effect = sparks(png(), GLOW)
        effect["emitters"][1]["position"] = {"x": 5000, "y": 0, "z": 0}
        self.optimized(effect, "--camera", "0,0,100", *QUALITY)
        self.assertIn(rgba_of(GLOW), map(rgba_of, self.assets_in("a.nebula")))

    def test_a_texture_that_is_in_view_but_lights_nothing_keeps_its_pixels(self):
        effect = sparks(png(), GLOW)
        effect["emitters"][1]["behaviours"][0]["properties"] = {"colorA": "#000000", "colorB": "#000000"}
        notes = [texture.get("note", "") for texture in self.optimized(effect, *QUALITY)["textures"]]
        self.assertIn(rgba_of(GLOW), map(rgba_of, self.assets_in("a.nebula")))
        self.assertIn("never shows it", " ".join(notes))

    def test_a_picture_past_the_limit_fails_its_own_effect_alone(self):
        for name in "ab":
            self.write(f"fx/{name}.json", sparks(GLOW))
        self.write("fx/nebula.config.json", {"size": 64, "effects": {"a.json": {"size": 20000}}})
        first, _ = self.optimize("fx", "-o", "out", "--quality", 40, status=1)
        self.assertEqual([found["code"] for found in first["diagnostics"]], ["limit-exceeded"])
        self.assertEqual(self.files("out"), ["b.nebula", "b.proof.json"])

    def test_wrong_flags_are_refused(self):
        self.write("a.json", sparks(png()))
        for flags in [["--quality", "90"], ["--quality", "high"], ["--quality", "40dB"], ["--formats", "jpeg"],
                      ["--html", "a.json"], ["--camera", "0,0,0"]]:
            self.assertIn("error[usage]", self.run_tool("optimize", "a.json", *flags, status=2).messages)
        self.assertEqual(self.files(), ["a.json"])

    def test_the_page_has_the_pictures_and_names_stay_text(self):
        self.write("fx/<b>&.json", sparks(GLOW, radius=20))
        self.run_tool("optimize", "fx", "-o", "out", "--html", "page.html", *QUALITY)
        page = self.read("page.html").decode()
        self.assertIn("&lt;b&gt;&amp;.json", page)
        self.assertNotIn("<b>", page)
        # Two frames, each before, after and as a difference, and the texture before and after.
        self.assertEqual(page.count("<img"), 8)
        self.assertIn(data_uri(self.assets_in("out/<b>&.nebula")[0], "image/webp"), page)


class ScreenSizes(OptimizeTest):
    def setUp(self):
        super().setUp()
        # Through this camera a unit is two pixels.
        self.write("nebula.config.json", {"size": 200, "camera": {"position": [0, 0, 500], "ortho": 100}})

    def test_inspect_gives_the_size_on_screen_and_on_the_gpu(self):
        self.write("a.json", sparks(png(256, 128), radius=15))
        [asset] = json.loads(self.run_tool("inspect", "a.json", "--json").stdout)["files"][0]["assets"]
        mipmaps = [(256 >> level) * max(128 >> level, 1) for level in range(9)]
        self.assertEqual((asset["screenSize"], asset["gpuBytes"]), (30, 4 * sum(mipmaps)))
        self.assertIn("drawn up to 30 pixels wide in 200x200", self.run_tool("inspect", "a.json").stdout.decode())

    def test_verify_warns_from_four_times_the_size_on_a_screen(self):
        # At a height of 1080 a unit is 10.8 pixels, so 64 of them are 5.93 units.
        for radius, codes in [(5.9, ["texture-oversized"]), (6, [])]:
            self.write("a.json", sparks(png(256, 256), radius=radius))
            self.assertEqual([found["code"] for found in self.diagnostics("verify", "a.json", status=0)], codes)
