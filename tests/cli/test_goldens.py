import json
import shutil
import zlib

from kinds import burst, modules
from pictures import Picture
from support import (BLUE, BUILD, FIXTURES, IS_NATIVE, OUTSIDE, RED, ToolTest, data_uri, emitter, item, native_only,
                     needs_outside_data, png)

LIFE = item("Life", min=0.5)


def sprite(texture):
    return item("Texture", texture=data_uri(texture))


def one(initializers=(), behaviours=(), **rest):
    return {"emitters": [emitter([LIFE, *initializers], behaviours, **rest)]}


def two(behaviours=(), texture=RED, **rest):
    return {"emitters": [emitter([LIFE]), emitter([LIFE, sprite(texture)], behaviours, position={"x": 20}, **rest)]}


def lit_pixels(data):
    picture = Picture(data)
    return sum(any(picture.pixel(x, y)) for y in range(picture.height) for x in range(picture.width))


class GoldenTest(ToolTest):
    def verify(self, document, *flags, status=0):
        self.write("fx/a.json", document)
        found = self.diagnostics("verify", "fx/a.json", "--golden", "g", *flags, status=status)
        return [entry for entry in found if entry["code"].startswith("golden-")]

    def record(self, document, *flags):
        self.assertEqual(self.verify(document, "--update", *flags), [])
        return self.read_json("g/a.golden.json")

    def codes(self, document, *flags, status=0):
        return [entry["code"] for entry in self.verify(document, *flags, status=status)]

    def mismatch(self, document, *flags):
        [found] = self.verify(document, *flags, status=4)
        self.assertEqual(found["code"], "golden-mismatch")
        return found["message"]

    def edit_golden(self, name="g/a.golden.json", **changes):
        self.write(name, self.read_json(name) | changes)

    def pictures(self, folder="g"):
        return sorted(path.name for path in (self.dir / folder).glob("*.png"))


class Gate(GoldenTest):
    def test_our_effects_pass_the_strict_gate(self):
        self.run_tool("verify", FIXTURES / "effects", "--strict", "--golden", FIXTURES / "golden/effects",
                      "--failures", "failures")

    def test_pictures_are_compressed_as_the_released_ones_are(self):
        # Otherwise --update would rewrite pictures that have not changed. zlib's header names the level.
        def headers_in(folder):
            return {data[data.index(b"IDAT") + 4:][:2] for data in (file.read_bytes() for file in folder.glob("*.png"))}

        self.run_tool("verify", FIXTURES / "effects", "--golden", "g", "--update")
        self.assertEqual(headers_in(self.dir / "g"), headers_in(FIXTURES / "golden/effects"))

    def test_goldens_may_lie_beside_their_effects(self):
        self.write("fx/a.json", two())
        for flags in [["--update"], ["--update"], []]:
            self.run_tool("verify", "fx", "--golden", "fx", *flags)

    def test_a_missing_golden_fails_and_cannot_be_muted(self):
        self.assertEqual(self.codes(two(), "--ignore", "golden-missing", status=4), ["golden-missing"])
        self.record(two())
        (self.dir / "g/a.step-00060.png").unlink()
        self.assertEqual(self.codes(two(), status=4), ["golden-missing"])
        broken = two([item("Nonsense")])
        self.assertEqual(self.codes(broken, "--ignore", "unknown-type", status=1), ["golden-skipped"])

    def test_an_effect_cannot_drop_out_of_the_gate_in_silence(self):
        self.write("fx/a.json", one())
        self.write("fx/sub/b.json", one())
        self.run_tool("verify", "fx", "--golden", "g", "--update", "--strict")
        (self.dir / "fx/sub/b.json").unlink()
        self.assert_refused("golden-orphan", "verify", "fx", "--golden", "./g", "--strict")

    def test_the_golden_of_an_excluded_effect_is_no_orphan(self):
        for name in ["fx/a.json", "fx/sub/b.json"]:
            self.write(name, one())
        self.run_tool("verify", "fx", "--golden", "g", "--update")
        for glob in ["sub", "b.json"]:
            self.run_tool("verify", "fx", "--golden", "g", "--strict", "--exclude", glob)

    def test_an_effect_that_is_checked_alone_is_pointed_to_its_golden(self):
        self.write("fx/sub/b.json", one())
        self.run_tool("verify", "fx", "--golden", "g", "--update")
        [found] = self.diagnostics("verify", "fx/sub/b.json", "--golden", "g", status=4)
        self.assertIn("give --golden g/sub;", found["fix"])

    def test_a_damaged_golden_is_an_error(self):
        whole = self.record(one())
        for text in ["<<<<<<<", {"goldenVersion": 1}, {"goldenVersion": 2}, whole | {"goldenVersion": 3},
                     whole | {"emitters": []}, whole | {"pictures": {}}, whole | {"stepsRun": 1e18}]:
            self.write("g/a.golden.json", text)
            self.assertEqual(self.codes(one(), status=1), ["golden-damaged"], text)

    def test_a_golden_that_a_formatter_has_sorted_passes(self):
        self.write("g/a.golden.json", json.dumps(self.record(two()), sort_keys=True, indent=4))
        self.assertEqual(self.codes(two()), [])

    def test_a_golden_checked_out_on_windows_passes(self):
        self.record(one())
        self.write("g/a.golden.json", b"\xef\xbb\xbf" + self.read("g/a.golden.json").replace(b"\n", b"\r\n"))
        self.assertEqual(self.codes(one()), [])


class Failures(GoldenTest):
    def test_a_mismatch_names_the_emitter_the_field_and_the_first_step(self):
        self.record(two(id="smoke"), "--seed", 5)
        self.assertEqual(self.codes(two(id="smoke")), [])
        [found] = self.verify(two([item("Gravity", gravity=1)], id="smoke"), status=4)
        # Three steps of 0.0167 s pass the rate's 0.05 s.
        self.assertRegex(found["message"],
                         r'^emitter 1 "smoke" changed, first seen at step 3 .*velocity was \(0, 0, 0\)')
        self.assertEqual(found["pointer"], "/emitters/1")
        self.assertIn("sprite texture was 2x2 image", self.mismatch(two(texture=BLUE, id="smoke")))

    def test_a_change_late_in_the_run_is_placed_at_its_step(self):
        def sparks(count):
            return {"emitters": [modules(burst(3, lifetime=9), burst(count, time=7, lifetime=1))]}

        self.record(sparks(2))
        self.assertIn("first seen at step 420 (7.0 s): gave birth to 5 particles, now 7", self.mismatch(sparks(4)))

    def test_a_torch_that_goes_out_fails_however_late(self):
        self.record(one())
        self.assertIn("was endless, now ends at 3.0 s", self.mismatch(one(totalEmitTimes=3)))
        self.assertIn("was endless, now ends at 3600.0 s", self.mismatch(one(life=3600)))
        self.record(one(totalEmitTimes=3))
        self.assertIn("ended at 3.0 s, now is endless", self.mismatch(one()))

    def test_an_emitter_that_shows_for_a_moment_cannot_turn_green_and_grow(self):
        explosion = json.loads((FIXTURES / "effects/explosion.json").read_text())
        self.record(explosion)
        for part in explosion["emitters"][2]["behaviours"]:
            if part["type"] == "Color":
                part["properties"] |= {"colorA": "#00ff00", "colorB": "#00ff00"}
            if part["type"] == "Scale":
                part["properties"] |= {key: 3 * part["properties"][key] for key in ["scaleA", "scaleB"]}
        self.assertRegex(self.mismatch(explosion), r"^emitter 2 .*colour was #\w+, now #00ff00 .*scale was")

    def test_a_fade_that_is_only_reversed_fails(self):
        self.record(one(behaviours=[item("Alpha", alphaA=1, alphaB=0)]))
        self.assertIn("alpha", self.mismatch(one(behaviours=[item("Alpha", alphaA=0, alphaB=1)])))

    def test_an_emitter_that_no_run_reaches_is_held_by_its_source(self):
        def late(radius, **rest):
            rate = {"particlesMin": 1, "particlesMax": 1, "perSecondMin": 500, "perSecondMax": 500}
            return {"emitters": [emitter([LIFE]), emitter([LIFE, item("Radius", width=radius)], rate=rate, **rest)]}

        self.record(late(1))
        self.assertEqual(self.codes(late(1, id="renamed")), [])
        self.assertIn("emitter 1 changed: it was edited", self.mismatch(late(2)))

    def test_an_edit_that_shows_only_after_the_run_fails(self):
        slow = {"particlesMin": 1, "particlesMax": 1, "perSecondMin": 2, "perSecondMax": 2}
        colours = ["#ff0000", "#00ff00", "#0000ff", "#ffff00", "#ff00ff", "#00ffff", "#808080", "#102030"]
        self.record(one([], [item("Color", colorA=colours)], rate=slow))
        for i in range(len(colours)):
            self.mismatch(one([], [item("Color", colorA=[*colours[:i], "#ffffff", *colours[i + 1:]])], rate=slow))
        self.assertEqual(self.codes(one([], [item("Color", colorA=[colour.upper() for colour in colours],
                                                  isEnabled=True)], rate=slow)), [])

        flying = {"emitterBehaviours": [item("Force", fx=0.5)], "damping": 0}
        self.record(one([], [item("Repulsion", x=5000, y=0, z=0, force=50, radius=500)], **flying))
        self.assertIn("it was edited", self.mismatch(one(**flying)))

    def test_the_order_of_a_zones_keys_counts_in_an_emitter_that_no_run_reaches(self):
        def late(**sides):
            return one([item("Position", zoneType="BoxZone", x=0, y=0, z=0, **sides)],
                       rate={"particlesMin": 1, "particlesMax": 1, "perSecondMin": 90, "perSecondMax": 90})

        self.record(late(width=1, height=20, depth=3))
        self.assertIn("it was edited", self.mismatch(late(height=20, width=1, depth=3)))

    def test_emitters_with_no_ids_that_swap_places_are_said_to_have_moved(self):
        effect = two()
        effect["emitters"][1]["initializers"].append(item("Radius", width=1, height=9))
        self.record(effect)
        effect["emitters"].reverse()
        self.assertIn("moved from 1", self.verify(effect, status=4)[0]["message"])

    def test_emitters_are_followed_by_their_ids(self):
        def named(*names):
            return {"emitters": [emitter([LIFE], id=name) for name in names]}

        self.record(named("a", "b"))
        self.assertIn('emitter 0 "a" is gone', [found["message"] for found in self.verify(named("b"), status=4)])
        self.assertIn('emitter 2 "c" is new', self.mismatch(named("a", "b", "c")))

    def test_what_changes_nothing_passes(self):
        self.record(two())
        rows = zlib.decompress(RED[RED.index(b"IDAT") + 4:-16])
        filtered = png(rows=rows[:9] + b"\2" + bytes(8))
        self.assertNotEqual(filtered, RED)
        self.assertEqual(self.codes(two(texture=filtered, id="renamed", cache={"life": 3})), [])

    def test_pixels_are_compared_within_the_tolerance(self):
        def flash(opacity):
            return one([item("Texture", materialProperties={"opacity": opacity})], totalEmitTimes=1, rate={})

        self.record(flash(100 / 255))
        self.verify(flash(102 / 255))
        self.assertIn("sprite opacity was 100 of 255, now 103 of 255", self.mismatch(flash(103 / 255)))
        self.verify(flash(103 / 255), "--tolerance", 3)

    def test_a_picture_is_compared_even_when_the_particles_agree(self):
        self.record(two())
        self.write("g/a.step-00060.png", png(256, 256))
        self.assertIn("the picture of step 60", self.mismatch(two()))

    def test_another_browser_fails_and_is_named(self):
        orange = one([item("Texture", materialProperties={"color": "#804020"})])
        self.record(orange, "--target", "10.0.3", "--three", 150)
        self.assertEqual(self.codes(orange, "--target", "10.0.3", "--three", 150), [])
        [found] = self.verify(orange, status=4)
        self.assertIn("the golden is for three-nebula 10.0.3 on three.js r150", found["fix"])
        damped = one([item("VectorVelocity", x=9, y=0, z=0, theta=0)], damping=0.2)
        self.record(damped)
        self.assertIn("velocity was", self.mismatch(damped, "--target", "10.0.3"))

    def test_the_pictures_of_a_failure_stay_only_until_it_is_mended(self):
        self.record(two())
        self.write("g/failures/a.step-00030.notes.png", "the user's own")
        for mend in [lambda: self.verify(two()), lambda: self.record(two(texture=BLUE))]:
            self.write("g/failures/a.step-00007.diff.png", "of an earlier failure")
            self.mismatch(two(texture=BLUE))
            self.assertEqual(self.files("g/failures"),
                             [f"a.step-00030.{kind}.png" for kind in ["actual", "diff", "expected", "notes"]])
            self.assertEqual(self.read("g/failures/a.step-00030.expected.png"), self.read("g/a.step-00030.png"))
            mend()
            self.assertEqual(self.files("g/failures"), ["a.step-00030.notes.png"])


class Pictures(GoldenTest):
    def test_each_emitter_is_in_a_picture(self):
        def flash(time, texture):
            return modules(burst(1, time=time, lifetime=0.1), texture=data_uri(texture))

        self.record({"emitters": [flash(0, RED), flash(5, BLUE)]})
        centres = [Picture(self.read(f"g/{name}")).pixel(128, 128) for name in self.pictures()]
        self.assertEqual(set(centres), {(255, 0, 0), (0, 0, 255)})

    def test_a_stray_spark_does_not_shrink_the_picture(self):
        spark = emitter([LIFE, item("Radius", width=2, height=2)], position={"x": 200})
        self.record({"emitters": [emitter([LIFE, item("Radius", width=30, height=30)]), spark]})
        self.assertGreater(lit_pixels(self.read("g/" + self.pictures()[0])), 256 * 256 / 2)

    def test_tiny_fast_sparks_are_seen_from_among_them(self):
        self.record(one([item("Radius", width=0.05, height=0.1), item("VectorVelocity", x=0, y=0, z=-900, theta=3)]))
        for name in self.pictures():
            self.assertGreater(lit_pixels(self.read("g/" + name)), 200)

    def test_updating_keeps_the_camera_steps_and_size_that_the_user_set(self):
        self.record(two())
        self.edit_golden(camera={"position": [5, 0, 70]}, steps=[900, 45], width=64, height=32)
        self.assertEqual(self.codes(two(), status=4), ["golden-missing"])
        for _ in range(2):
            golden = self.record(two())
            self.assertEqual((golden["camera"]["position"], golden["steps"]), ([5, 0, 70], [45, 900]))
            self.assertEqual(self.pictures(), ["a.step-00045.png", "a.step-00900.png"])
        self.run_tool("step", "fx/a.json", "--at", 45, "--png", "p", "--size", "64x32", "--camera", "5,0,70")
        self.assertEqual(Picture(self.read("g/a.step-00045.png")).rows, Picture(self.read("p/frame-00045.png")).rows)
        self.assertEqual(self.codes(two()), [])

    def test_updating_refuses_to_lose_a_choice_that_it_cannot_read(self):
        whole = self.record(one())
        for change in [{"camera": {"position": [0, 0, 9], "lookat": [1, 0, 0]}}, {"camera": {"position": [1, 2]}},
                       {"steps": "30,60"}, {"goldenVersion": 3}]:
            before = self.write("g/a.golden.json", whole | change).read_bytes()
            self.assertEqual(self.codes(one(), "--update", status=1), ["golden-damaged"], change)
            self.assertEqual(self.read("g/a.golden.json"), before)

    def test_updating_mends_a_merge_conflict(self):
        self.write("g/a.golden.json", "<<<<<<< HEAD")
        self.verify(one(), "--update")
        self.assertEqual(self.codes(one()), [])

    def test_the_configs_camera_is_used(self):
        self.write("nebula.config.json", {"effects": {"fx/*": {"camera": {"position": [0, 9, 40]}}}})
        self.assertEqual(self.record(one())["pictures"]["30"]["position"], [0, 9, 40])


class FirstVersion(GoldenTest):
    """Starts from a golden that commit 4ca3209 recorded."""

    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES / "golden/version-1", self.dir / "g", ignore=lambda _, names: [
            name for name in names if not name.startswith("explosion.")])
        for path in list((self.dir / "g").iterdir()):
            path.rename(path.with_name(path.name.replace("explosion", "a")))
        self.effect = json.loads((FIXTURES / "effects/explosion.json").read_text())
        self.golden = self.read_json("g/a.golden.json")

    def moved(self):
        self.effect["emitters"][1]["position"] = {"x": 5}
        return self.effect

    def test_all_of_ours_pass_exactly(self):
        self.run_tool("verify", FIXTURES / "effects", "--strict", "--golden", FIXTURES / "golden/version-1",
                      "--tolerance", 0, "--failures", "failures")

    def test_it_is_checked_as_before_whatever_the_target_with_a_note(self):
        for flags in [[], ["--target", "10.0.3", "--three", 150]]:
            [note] = self.verify(self.effect, *flags)
            self.assertEqual((note["code"], note["severity"]), ("golden-narrow", "info"))
            self.assertIn("--update widens", note["fix"])
            self.assertEqual("the native build's" in note["message"], not IS_NATIVE)
        seen = "particles" if IS_NATIVE else "look"
        self.assertIn(f"at step 29 the {seen} of emitter 1 changed", self.mismatch(self.moved()))
        self.assertEqual(self.files("g/failures"),
                         [f"a.step-00029.{kind}.png" for kind in ["actual", "diff", "expected"]])

    def test_updating_widens_it_and_chooses_afresh_what_the_user_did_not(self):
        for effect in [lambda: self.effect, self.moved]:
            self.setUp()
            golden = self.record(effect())
            self.assertEqual([golden[key] for key in ["goldenVersion", "camera", "steps"]], [2, "auto", "auto"])
            self.assertEqual(self.codes(self.effect), [])

    def test_updating_keeps_an_edited_camera_and_steps(self):
        x, y, z = self.golden["camera"]["position"]
        self.edit_golden(camera=self.golden["camera"] | {"position": [x, y, 2 * z]})
        golden = self.record(self.effect)
        self.assertEqual((golden["camera"]["position"], golden["steps"]), ([x, y, 2 * z], "auto"))

        self.setUp()
        self.edit_golden(steps=[self.golden["steps"][0] | {"step": 10}])
        golden = self.record(self.effect)
        self.assertEqual((golden["camera"], golden["steps"]), ("auto", [10]))

        self.setUp()
        self.edit_golden(camera=self.golden["camera"] | {"position": [0, 10, 80]})
        self.assertEqual(self.record(self.moved())["camera"]["position"], [0, 10, 80])


@native_only("the npm package is such a build, and tests/npm/ holds its goldens")
class OtherBuilds(GoldenTest):
    """The shim moves about half of all results of sin, cos, tan, cbrt and pow by one place."""
    SHIM = {"LD_PRELOAD": str(BUILD / "tests/liblast_bit.so"), "ASAN_OPTIONS": "verify_asan_link_order=0"}

    def test_the_shim_fails_exact_digests(self):
        self.run_tool("verify", FIXTURES / "effects/explosion.json", "--golden", FIXTURES / "golden/version-1",
                      "--failures", "failures", env=self.SHIM, status=4)

    def test_our_goldens_pass(self):
        self.run_tool("verify", FIXTURES / "effects", "--golden", FIXTURES / "golden/effects", "--failures", "failures",
                      env=self.SHIM)

    @needs_outside_data
    def test_the_goldens_of_real_effects_pass(self):
        corpus = f"{OUTSIDE}/corpus/three-nebula"
        self.run_tool("verify", corpus, "--golden", "g", "--update")
        self.run_tool("verify", corpus, "--golden", "g", env=self.SHIM)
