"""Faults that verifying finds by reading, and the advice that it gives for them."""
import base64
import math

from support import RED, ToolTest, data_uri, emitter, item, ref, sha256

LIFE = item("Life", min=0.5)
SPRITE = item("Texture", texture=data_uri(RED))
BODY = item("Body", body="#00ff00")
WAV = b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\2\0\0\0\0\x10"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#4af"/></svg>'
CURVE = [{"t": 0, "v": 1}]
GRADIENT = [{"t": 0, "color": "#ffffff"}]


def classic(initializers=(), behaviours=(), **rest):
    return {"emitters": [emitter([LIFE, *initializers], behaviours, **rest)]}


def modules(*update, **spawn):
    return {"emitters": [{"kind": "modules", "size": [8, 8], "spawn": [{"type": "RateSpawn", "rate": 30, **spawn}],
                          "update": list(update)}]}


def cone(**angles):
    return modules(velocity={"type": "ConeDirection", "directionAngle": 0, "halfAngle": 1, "minSpeed": 1,
                             "maxSpeed": 2, **angles})


class RuleTest(ToolTest):
    def everything(self, document, *flags, status=0):
        self.write("a.json", document)
        return self.diagnostics("verify", "a.json", "--no-step", *flags, status=status)

    def findings(self, document, *flags, status=0):
        return [found for found in self.everything(document, *flags, status=status) if found["severity"] != "info"]

    def assert_finds(self, code, pointer, document, *flags, status=0):
        found = self.findings(document, *flags, status=status)
        self.assertEqual([(entry["code"], entry["pointer"]) for entry in found], [(code, "/emitters/0/" + pointer)])
        return found[0]


class Drawing(RuleTest):
    def test_a_body_that_is_no_object_is_an_error_without_drawing(self):
        self.assert_finds("body-not-drawable", "initializers/1/properties", classic([BODY, SPRITE]), status=1)

    def test_a_body_that_is_never_drawn_is_fine(self):
        for document in [classic([SPRITE, BODY]), classic([item("Body", body="dot", isEnabled=False)]),
                         classic([BODY], renderers=[{"type": "trail"}])]:
            self.assertEqual(self.findings(document), [])

    def test_the_look_of_the_config_decides_what_can_be_drawn(self):
        self.write("nebula.config.json", {"look": "gpu"})
        self.assertNotIn("body-not-drawable", [found["code"] for found in self.findings(classic([BODY]))])
        self.assert_finds("body-not-drawable", "initializers/1/properties", classic([item("Texture")]), status=1)

    def test_a_sound_is_no_texture_and_an_image_no_sound(self):
        self.write("boom.wav", WAV)
        self.assert_finds("wrong-media", "initializers/1/properties/texture",
                          classic([item("Texture", texture="boom.wav")]), status=1)
        self.assert_finds("wrong-media", "renderers/0/src",
                          classic(renderers=[{"type": "sound", "src": data_uri(RED)}]), status=1)

    def test_an_image_that_a_browser_rejects_is_an_error(self):
        self.write("cut.svg", SVG[:-6])
        for texture, code, advice in [
            ("data:image/svg+xml;utf8," + SVG, "bad-data-uri", "%23"),
            (data_uri(SVG.encode(), "image/png"), "bad-data-uri", "data:image/svg+xml"),
            ("data:;base64," + base64.b64encode(SVG.encode()).decode(), "bad-data-uri", "data:image/svg+xml"),
            (data_uri(RED, "image/svg+xml"), "bad-data-uri", "data:image/png"),
            ("data:image/svg+xml,<svg width='8' height='8'></svg>", "image-damaged", "xmlns"),
            ("cut.svg", "image-damaged", "export"),
        ]:
            with self.subTest(texture[:40]):
                found = self.assert_finds(code, "initializers/1/properties/texture",
                                          classic([item("Texture", texture=texture)]), status=1)
                self.assertIn(advice, found["fix"])

    def test_an_image_that_a_browser_takes_is_fine(self):
        self.write("whole.svg", SVG + "\n<!-- end -->")
        for texture in ["data:image/svg+xml," + SVG.replace("#", "%23"), "whole.svg", data_uri(RED, "image/jpeg"),
                        data_uri(SVG.encode(), "image/svg+xml") + "#icon"]:
            self.assertEqual(self.findings(classic([item("Texture", texture=texture)])), [])


class Overwriting(RuleTest):
    def digest(self, document):
        self.write("run.json", document)
        return self.run_tool("step", "run.json", "--at", 10, "--dump", "-").stdout

    def test_a_second_fade_is_idle_and_can_be_removed(self):
        for first, second in [(item("Color", colorA="#ff0000", colorB="#00ff00"),
                               item("Color", colorA="#00ff00", colorB="#0000ff", easing="easeLinear")),
                              (item("Alpha", alphaB=0), item("Alpha", alphaA=0.5, alphaB=1)),
                              (item("Scale", scaleB=3), item("Scale", scaleA=2, scaleB=1))]:
            with self.subTest(first["type"]):
                found = self.assert_finds("no-effect", "behaviours/1", classic([], [first, second]))
                self.assertTrue(found["fix"].startswith("remove this one"))
                self.assertEqual(self.digest(classic([], [first, second])), self.digest(classic([], [first])))

    def test_a_fade_that_still_shows_is_not_to_be_removed(self):
        for first, advice in [(item("Alpha", alphaB=0, isEnabled=False), "remove the disabled Alpha"),
                              (item("Alpha", alphaB=0, easing="easeInQuad"), "keep one Alpha")]:
            found = self.assert_finds("no-effect", "behaviours/1", classic([], [first, item("Alpha", alphaB=0.5)]))
            self.assertIn(advice, found["fix"])

    def test_a_second_spin_turns_as_the_first_does(self):
        spins = [item("Rotate", x=0, y=0, z=1), item("Rotate", x=0, y=0, z=-5)]
        self.assert_finds("no-effect", "behaviours/1", classic([], spins))

    def test_behaviours_that_add_up_are_fine(self):
        self.assertEqual(self.findings(classic([], [item("Force", fx=1), item("Force", fx=2), item("Alpha"),
                                                    item("Alpha", alphaB=0, isEnabled=False)])), [])

    def test_a_module_that_a_later_one_replaces_is_idle(self):
        fade, scale = ({"type": name, "curve": CURVE} for name in ["AlphaFadeOverLifetime", "ScaleOverLifetime"])
        colour = {"type": "ColorOverLifetime", "gradient": GRADIENT}
        for pair in [(fade, colour), (colour, colour), (scale, scale)]:
            self.assert_finds("no-effect", "update/0", modules(*pair))
        self.assertEqual(self.findings(modules(colour, fade, scale)), [])


class Numbers(RuleTest):
    def test_null_is_not_infinity(self):
        for document, pointer in [
            ({"emitters": [emitter([item("Life", min=None, max=None)])]}, "initializers/0/properties/min"),
            ({"emitters": [emitter([item("Life", min=2, max=None)])]}, "initializers/0/properties/max"),
            (classic([], [item("Attraction", radius=None)]), "behaviours/0/properties/radius"),
            (modules(lifetime=None), "spawn/0/lifetime"),
        ]:
            self.assert_finds("null-not-endless", pointer, document)

    def test_null_is_fine_where_it_is_endless(self):
        self.assertEqual(self.findings(classic([], [item("Alpha", alphaB=None, life=None)], life=None,
                                               totalEmitTimes=None)), [])

    def test_degrees_in_a_field_of_radians(self):
        for document, pointer, degrees in [
            (cone(halfAngle=25), "spawn/0/velocity/halfAngle", 25),
            (cone(halfAngle=5), "spawn/0/velocity/halfAngle", 5),
            (cone(directionAngle=-90), "spawn/0/velocity/directionAngle", -90),
            (classic(rotation={"z": 45}), "rotation/z", 45),
            (classic([item("Rotation", x=180, useEmitterRotation=False)]), "initializers/1/properties/x", 180),
        ]:
            found = self.assert_finds("angle-in-degrees", pointer, document)
            self.assertIn(f"write {math.radians(degrees):.4f}", found["fix"])

    def test_large_radians_are_fine(self):
        for document in [cone(halfAngle=6.28, directionAngle=3 * math.pi), cone(halfAngle=3, directionAngle=6)]:
            self.assertEqual(self.findings(document), [])

    def test_the_zeros_that_the_editor_writes_are_no_findings(self):
        document = classic([item("Radius", min=0, max=0, width=4),
                            item("Position", zoneType="SphereZone", x=0, y=0, z=0, radius=5, width=0)],
                           [item("Gravity", x=0, y=0, z=0, gravity=1)])
        self.assertEqual(self.findings(document), [])

    def test_a_value_that_was_meant_to_count_is_still_reported(self):
        self.assert_finds("key-ignored", "behaviours/0/properties/y", classic([], [item("Gravity", y=-9, gravity=1)]))
        self.assert_finds("key-ignored", "behaviours/0/properties/end", classic([], [item("Alpha", end=0)]))


class Stock(RuleTest):
    def notes(self, document, *flags, status=0):
        return [(found["severity"], found["pointer"]) for found in self.everything(document, *flags, status=status)
                if found["code"] == "not-for-stock"]

    def embed(self, document):
        self.write("a.json", document)
        found = self.diagnostics("export", "a.json", "--mode", "embed", status=0)
        return [(entry["code"], entry["severity"], entry["pointer"]) for entry in found]

    def test_what_stock_lacks_is_a_note_in_verify_and_a_warning_in_embed(self):
        two = {"emitters": modules()["emitters"] * 2}
        for document, pointer in [(two, "/emitters/0/kind"),
                                  (classic(renderers=[{"type": "trail"}]), "/emitters/0/renderers")]:
            self.assertEqual(self.notes(document, "--strict"), [("info", pointer)])
            self.assertEqual(self.embed(document), [("not-for-stock", "warning", pointer)])

    def test_embed_warns_of_what_stock_throws_on(self):
        for document, pointer in [(classic([], [item("Collision")]), "/emitters/0/behaviours/0/type"),
                                  (classic([BODY]), "/emitters/0/initializers/1/properties")]:
            self.assertEqual(self.embed(document), [("not-for-stock", "warning", pointer)])

    def test_a_texture_ref_needs_a_texture_beside_it(self):
        self.write(f"assets/{sha256(RED)}", RED)
        sibling = {"hash": ref(RED)["$ref"]}
        alone = classic([item("Texture", textureRef=sibling)])
        pointer = "/emitters/0/initializers/1/properties/textureRef"
        self.assertEqual(self.notes(alone), [("info", pointer)])
        self.assertEqual(self.notes(alone, "--target", "13.3.0"), [("warning", pointer)])
        self.assertEqual(self.embed(alone), [])
        self.assertEqual(self.notes(classic([item("Texture", texture=data_uri(RED), textureRef=sibling)])), [])

    def test_the_wrapper_is_no_finding(self):
        wrapped = {"headerState": {}, "particleSystemState": classic([SPRITE])}
        self.assertEqual(self.everything(wrapped, "--target", "10.0.3", "--strict"), [])
        self.assertEqual(self.embed(wrapped), [])


class Targets(RuleTest):
    def test_an_old_release_does_not_turn_sprites(self):
        for rotate in [item("Rotate", x=0, y=0, z=5), item("Rotate", x="random"), item("Rotate")]:
            self.assert_finds("target-ignores", "behaviours/0", classic([SPRITE], [rotate]), "--target", "10.0.3")
            self.assertEqual(self.findings(classic([SPRITE], [rotate]), "--target", "12.1.0"), [])

    def test_a_turn_that_no_release_shows_is_not_the_targets_fault(self):
        turning = classic([SPRITE], [item("Rotate", x=1, y=2, z=0)], emitterBehaviours=[item("Rotate", x=0, y=0, z=1)])
        self.assertEqual(self.findings(turning, "--target", "10.0.3"), [])

    def test_an_old_release_may_draw_another_initializer(self):
        other = item("Texture", texture=data_uri(RED), materialProperties={"opacity": 0.5})
        for rival in [BODY, other]:
            self.assert_finds("target-reorders", "initializers/2", classic([SPRITE, rival]), "--target", "10.0.3")
            self.assertEqual(self.findings(classic([SPRITE, rival]), "--target", "11.1.1"), [])
        self.assertEqual(self.findings(classic([SPRITE, SPRITE]), "--target", "10.0.3"), [])


class Advice(RuleTest):
    def advice(self, document, status):
        return " ".join(found["message"] + " " + found["fix"] for found in self.findings(document, status=status))

    def test_no_fix_moves_a_value_to_another_axis(self):
        for force in [{"ay": -90}, {"ay": -90, "az": 5}]:
            advice = self.advice(modules({"type": "ApplyForce", **force}), 1)
            self.assertIn('add "ax"', advice)
            self.assertNotRegex(advice, "rename|did you mean")

    def test_a_real_misspelling_is_still_named(self):
        self.assertIn('rename "axx" to "ax"', self.advice(modules({"type": "ApplyForce", "axx": 1, "ay": 0}), 1))

    def test_no_fix_makes_a_key_appear_twice(self):
        self.assertNotIn("rename", self.advice(classic([], [item("RandomDrift", x=1, driftX=5)]), 0))

    def test_no_fix_makes_a_death_child_endless(self):
        child = emitter([LIFE], trigger="death", totalEmitTimes=0)
        self.assertIn("use 1 for a burst", self.advice(classic(children=[child]), 0))

    def test_fix_code_says_why_it_declines(self):
        for code, document, reason in [
            ("drift-keys-ignored", classic([], [item("RandomDrift", x=1, driftX=5)]), "both spellings"),
            ("unknown-name", classic([], [item("Alpha", easing="bounce")]), "within one letter"),
            ("colour-misread", classic([], [item("Color", colorA="reddish")]), "CSS"),
            ("zone-keys-out-of-order", classic([item("Position", zoneType="DiscZone", radius=5)]), "each value"),
        ]:
            with self.subTest(code):
                self.write("a.json", document)
                self.run_tool("migrate", "a.json", "--in-place")
                found = self.assert_refused("not-repaired", "migrate", "a.json", "--in-place", "--fix-code", code,
                                            status=0, says=reason)
                self.assertGreater(found["line"], 1)
                self.assertEqual(self.diagnostics("migrate", "a.json", "--in-place", "--fix", status=0), [])
