import csv
import json
from pathlib import Path
from xml.etree import ElementTree

from support import (OUTSIDE, RED, ROOT, ToolTest, data_uri, emitter, item, needs_outside_data, png)

CONTRACTS = json.loads((ROOT / "libnebula/contracts/contracts.json").read_text())
LIFE = item("Life", min=0.5)
DRIFT = item("RandomDrift", driftX=5)


def one(initializers=(), behaviours=(), **rest):
    return {"emitters": [emitter([LIFE, *initializers], behaviours, **rest)]}


def zone(kind, **values):
    return one([item("Position", zoneType=kind, **values)])


class VerifyTest(ToolTest):
    def findings(self, document, *flags, status=0):
        self.write("fx/a.json", document)
        found = self.diagnostics("verify", "fx/a.json", *flags, status=status)
        return [entry for entry in found if entry["severity"] != "info"]

    def codes(self, document, *flags, status=0):
        return [entry["code"] for entry in self.findings(document, *flags, status=status)]


class Rules(VerifyTest):
    def test_each_documented_example_gives_its_code_and_no_other(self):
        examples = [entry for entry in CONTRACTS["diagnostics"] if isinstance(entry["example"], dict)]
        self.assertGreater(len(examples), 30)
        for entry in examples:
            with self.subTest(entry["code"]):
                regraded = {"not-finite": "error", "nothing-visible": "warning"}
                is_error = regraded.get(entry["code"], entry["severity"]) == "error"
                base = {} if "kind" in entry["example"] else CONTRACTS["exampleEmitter"]
                document = {"emitters": [{**base, **entry["example"]}]}
                self.assertEqual(self.codes(document, status=int(is_error)), [entry["code"]])

    def test_each_kind_of_hazard(self):
        child = emitter([LIFE])
        for document, code, words, status in [
            ({**one(), "emiters": []}, "key-ignored", "emiters", 0),
            (one(dampning=0.1), "key-ignored", "did you mean damping?", 0),
            (one(children=[{**child, "position": {"y": 4}}]), "key-ignored", "on a child", 0),
            (one([item("Texture", materialProperties={"colour": 1})]), "key-ignored", "did you mean color?", 0),
            (one(children=[{**child, "trigger": "deth"}]), "unknown-name", "did you mean death?", 0),
            (one([item("Position", zoneType="SphereZon")]), "unknown-type", "did you mean SphereZone?", 1),
            (zone("DiscZone", radius=5), "zone-keys-out-of-order", "used as the zone's x", 0),
            (zone("BoxZone", isEnabled=True, width=1, height=2), "zone-keys-out-of-order", "isEnabled", 0),
            (zone("SphereZone", radius=5, isEnabled=True), "nan-value", "isEnabled counts", 1),
            (zone("LineZone", x1=1, y1=1, z1=1), "nan-value", "no x2", 1),
            (one([item("Mass", min=0)]), "nan-value", "mass of 0", 1),
            (one([], [item("Color", colorA="#ffffff", colorB=0)]), "colour-misread", "random", 0),
            (one([], [item("CrossZone", zoneType="RingZone", zoneParams={})]), "no-effect", "RingZone", 0),
            (one(rate={"particlesMin": 0, "particlesMax": 1}), "never-emits", "always 0", 0),
            (one([item("VectorVelocity", thetta=0)]), "nan-value", "theta", 1),
            (one([], [item("Scale", scaleA=0, scaleB=2)]), "no-effect", "read as 1", 0),
            (one([], [item("Spring", friction=0.5)]), "no-effect", "friction", 0),
            (one([], [{"type": "Gravity", "gravity": 1}]), "missing-field", "properties", 1),
            (one(life=0), "never-emits", "life", 0),
            (one(totalEmitTimes=0), "never-emits", "totalEmitTimes", 0),
            (one(children=[{**child, "trigger": "death"}]), "never-emits", "death child", 0),
            (one([item("Texture", texture=data_uri(png(colour=(0, 0, 0, 255))))]), "nothing-visible", "nothing", 0),
        ]:
            with self.subTest(words):
                [found] = self.findings(document, status=status)
                self.assertEqual(found["code"], code)
                self.assertIn(words, found["message"])

    def test_what_works_gets_nothing(self):
        document = one([{"id": "a", **item("Mass", min=30, max=10, isEnabled=True)},
                        item("RadialVelocity", radius=9, theta=900), item("VectorVelocity", isEnabled=False),
                        item("VectorVelocity"), item("Mass", min=0),
                        item("Position", zoneType="SphereZone", centerX=1, y=2, z=3, radius=4, isEnabled=True)],
                       [item("RandomDrift", driftX=0, driftY=0), item("Alpha", alphaB=0, life=None)],
                       id="b", cache={"life": 2}, rate={"perSecondMin": 15})
        self.assertEqual(self.codes(document, "--strict"), [])

    def test_a_missing_texture_hides_nothing_and_pointers_go_through_the_wrapper(self):
        found = self.findings({"particleSystemState": one([item("Texture", texture="no.png")], [DRIFT])}, status=1)
        self.assertEqual([entry["pointer"].removeprefix("/particleSystemState/emitters/0/") for entry in found],
                         ["initializers/1/properties/texture", "behaviours/0/properties/driftX"])

    def test_no_step_skips_only_the_run(self):
        self.assertEqual(self.codes({"emitters": [emitter([], [DRIFT])]}, "--no-step"), ["drift-keys-ignored"])

    def test_a_target_names_what_that_release_lacks(self):
        document = one([item("Rotation", useEmitterRotation=False),
                        item("Position", zoneType="SphereZone", x=1, y=2, z=1, radius=1)], [item("Vortex")],
                       damping=0.1, children=[emitter([LIFE], [item("CurlNoise")])])
        for target, rejected, ignored in [("10.0.3", 2, 3), ("11.1.0", 1, 2), ("13.1", 2, 0), ("13.3.0", 0, 0)]:
            codes = self.codes(document, "--target", target, status=int(rejected > 0))
            self.assertEqual(sorted(codes), ["target-ignores"] * ignored + ["target-rejects"] * rejected, target)
        self.run_tool("verify", "fx", "--target", "old", status=2)

    @needs_outside_data
    def test_the_known_hazards_are_judged_as_listed(self):
        with open(Path(OUTSIDE) / "hazards/expected.tsv") as table:
            rows = list(csv.reader(table, delimiter="\t"))[1:]
        self.assertGreaterEqual(len(rows), 21)
        for name, severity, pointer, note in rows:
            with self.subTest(name):
                found = self.diagnostics("verify", Path(OUTSIDE) / "hazards" / name, status=int(severity == "error"))
                self.assertEqual([(entry["severity"], entry["pointer"].startswith(pointer)) for entry in found],
                                 [] if severity == "none" else [(severity, True)], found)
                if "suggest " in note:
                    self.assertIn(note.partition("suggest ")[2], found[0]["message"])

    @needs_outside_data
    def test_real_effects_have_no_errors(self):
        self.run_tool("verify", Path(OUTSIDE) / "corpus/three-nebula")


class Settings(VerifyTest):
    def test_each_budget_admits_what_is_just_inside(self):
        image = png(5, 2)
        document = one([item("Texture", texture=data_uri(image))], totalEmitTimes=1)
        # Three sprites, one on another, each fill most of the view.
        for name, enough, short in [("peakParticles", 3, 2), ("assetBytes", len(image), len(image) - 1),
                                    ("textureSize", 5, 4), ("overdraw", 3, 2.5)]:
            self.write("nebula.config.json", {"budgets": {name: enough}})
            self.assertEqual(self.codes(document), [])
            self.write("nebula.config.json", {"budgets": {name: short}})
            [found] = self.findings(document, status=1)
            self.assertIn(f"the {name} budget", found["message"])

    def test_codes_are_muted_and_regraded(self):
        document = one([], [DRIFT])
        self.assertEqual(self.codes(document, "--strict", status=1), ["drift-keys-ignored"])
        self.assertEqual(self.codes(document, "--strict", "--ignore", "clipped", "--ignore", "drift-keys-ignored"), [])
        self.assertIn("did you mean", self.run_tool("verify", "fx", "--ignore", "drift-key-ignored", status=2).messages)
        self.write("nebula.config.json", {"codes": {"drift-keys-ignored": "error"}})
        self.codes(document, status=1)
        self.write("fx/nebula.config.json", {"codes": {"drift-keys-ignored": "off"}})
        self.assertEqual(self.codes(document, "--strict"), [])

    def test_the_config_gives_a_target_and_every_tool_its_asset_roots(self):
        self.write("public/img/dot.png", RED)
        self.write("nebula.config.json", {"assetRoots": ["public"], "target": "12.0.0"})
        document = one([item("Texture", texture="/img/dot.png")], [item("Vortex")])
        self.assertEqual(self.codes(document, status=1), ["target-rejects"])
        self.assertEqual(self.codes(document, "--target", "13.3.0"), [])
        self.run_tool("pack", "fx/a.json")

    def test_a_wrong_config_is_refused_at_its_line(self):
        for config, words in [({"budget": {}}, ":2:3: "), ({"budgets": {"overdraw": "9"}}, ":3:5: "),
                              ({"codes": {"clipped": "of"}}, "did you mean off?"), ({"assetRoots": [".."]}, "inside"),
                              ("{", "end of the file")]:
            self.write("nebula.config.json", config)
            [found] = self.findings(one(), status=1)
            self.assertEqual((found["code"], words in found["message"]), ("bad-config", True), found)


class Reports(VerifyTest):
    NASTY = '<&"]]>%0A\n::error::\x1b[2J\uffff'

    def report(self, form):
        self.write("fx/a,b:c.json", one([], [item(self.NASTY)]))
        self.write("fx/fine.json", one())
        return self.run_tool("verify", "fx", "--format", form, status=1).stdout.decode()

    def test_junit_is_well_formed_whatever_the_effect_holds(self):
        suite = ElementTree.fromstring(self.report("junit")).find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        self.assertEqual([case.get("name") for case in suite], ["fx/a,b:c.json", "fx/fine.json"])
        self.assertIn('<&\\"]]>%0A', suite[0].find("failure").get("message"))

    def test_a_github_annotation_is_one_command(self):
        [line] = self.report("github").splitlines()
        self.assertRegex(line, r"^::error file=fx/a%2Cb%3Ac.json,line=\d+,col=\d+,title=unknown-type::.*%250A")

    def test_json_is_the_same_by_either_flag(self):
        self.assertEqual(self.report("json"), self.run_tool("verify", "fx", "--json", status=1).stdout.decode())


class Repairs(VerifyTest):
    def test_fix_makes_and_lists_only_the_repairs_with_one_meaning(self):
        self.write("a.json", {"version": 3, "emitters": [
            emitter([item("Mass", min="2", max=" 4.5", center="yes")], [item("Color", colorA="#f80"), DRIFT]),
            {"rate": {}, "initializers": [item("Position", zoneType="SphereZone", radius="3")]},
            {"rate": {}, "initializers": [], "behaviors": []}]})
        notes = self.diagnostics("migrate", "a.json", "--in-place", "--fix", status=0)
        self.assertEqual([note["code"] for note in notes], ["repaired"] * 5)
        self.assertEqual(self.read_json("a.json")["emitters"], [
            emitter([item("Mass", min=2, max=4.5, center="yes")], [item("Color", colorA="#ff8800"), DRIFT]),
            {"rate": {}, "initializers": [item("Position", zoneType="SphereZone", radius=3)], "behaviours": []},
            {"rate": {}, "initializers": [], "behaviors": []}])
        self.assertEqual(self.diagnostics("migrate", "a.json", "--in-place", "--fix", status=0), [])

    def test_what_is_ambiguous_is_left_alone(self):
        self.write("a.json", one([item("Position", zoneType="SphereZone", radius=1, id="007"),
                                  item("Radius", min=8, max=12, width=3)],
                                 [item("Alpha", easing="easeInOut")], totalEmitTimes="1"))
        found = self.diagnostics("migrate", "a.json", "--in-place", "--fix-code", "unknown-name,radius-keys-ignored",
                                 status=0)
        self.assertEqual([entry["code"] for entry in found], ["not-repaired"] * 2)

    def test_a_repair_that_changes_the_look_needs_its_code(self):
        for entry in CONTRACTS["diagnostics"]:
            if "--fix-code" not in entry["fix"]:
                continue
            with self.subTest(entry["code"]):
                self.write("a.json", {"emitters": [{**CONTRACTS["exampleEmitter"], **entry["example"]}]})
                self.run_tool("migrate", "a.json", "--in-place", "--fix")
                self.assert_refused(entry["code"], "verify", "a.json", "--strict")
                self.run_tool("migrate", "a.json", "--in-place", "--fix-code", entry["code"])
                self.run_tool("verify", "a.json", "--strict")
