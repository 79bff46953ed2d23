import hashlib
import json
import struct
import subprocess
from pathlib import Path

from support import BUILD, FIXTURES, OUTSIDE, RATE, ToolTest, emitter, item, needs_outside_data

LIFE = item("Life", min=0.5)
CAMPFIRE = FIXTURES / "effects/campfire.json"


def nested(depth):
    return emitter([LIFE], rate={"perSecondMin": 0.3}, children=[nested(depth - 1)] if depth else [])


def variations(value):
    """The value, with one part of it removed or of another type."""
    yield from [None, "2", True, [], {}, -1.5, 1e308]
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys:
        without = value.copy()
        del without[key]
        yield without
        for changed in variations(value[key]):
            copy = value.copy()
            copy[key] = changed
            yield copy


class Step(ToolTest):
    def report(self, *arguments):
        return json.loads(self.run_tool("step", *arguments, "--json").stdout)["files"][0]

    def test_the_summary_of_a_burst(self):
        self.write("a.json", {"emitters": [emitter([LIFE, item("VectorVelocity", x=10, theta=0)],
                                                   totalEmitTimes=1, damping=0, position={"y": 2})]})
        lines = self.run_tool("step", "a.json", "--at", 2, "--dt", 0.125).stdout.decode().splitlines()
        self.assertEqual(lines[:-1], [
            "3 particles at step 2 (0.25 s) with seed 1", "  emitter 0: 3 alive, peak 3, 3 born", "peak: 3 particles",
            "bounds: x 1.25 to 2.5, y 2 to 2, z 0 to 0", "ends: at step 4 (0.50 s)"])
        self.assertRegex(lines[-1], "^digest: [0-9a-f]{64}$")
        self.assertIn(b"ends: never", self.run_tool("step", CAMPFIRE).stdout)

    def test_the_digest_is_the_documented_hash_of_the_dump(self):
        report = self.report(FIXTURES / "effects/fireworks.json", "--at", "90,30,30", "--dump", "dump.jsonl")
        lines = [json.loads(line) for line in self.read("dump.jsonl").splitlines()]
        self.assertEqual([line["step"] for line in lines], [30, 90])
        for line, step in zip(lines, report["steps"]):
            packed = b"".join(path.encode() + b"\0" + struct.pack("<21d", *rest) for path, *rest in line["particles"])
            self.assertEqual(step["digest"], hashlib.sha256(packed).hexdigest())

    def test_every_form_of_an_effect_gives_one_digest(self):
        self.run_tool("pack", CAMPFIRE)
        self.run_tool("unpack", "campfire.nebula")
        self.assertEqual(len({self.report(path)["steps"][0]["digest"]
                              for path in [CAMPFIRE, "campfire.nebula", "campfire"]}), 1)

    def test_what_throws_or_hangs_in_the_browser_is_refused_before_the_first_step(self):
        for bad, code, pointer in [
            (emitter(rate={"particlesMin": 1.5, "particlesMax": 3}), "endless-spawn", "/rate/particlesMin"),
            (emitter(rate={"particlesMin": 2, "particlesMax": -5}), "endless-spawn", "/rate/particlesMax"),
            (emitter(rate={"particlesMin": 1e12}), "limit-exceeded", "/rate"),
            ({"rate": RATE, "initializers": []}, "missing-field", ""),
            (emitter(position=None), "wrong-type", "/position"),
            (emitter([item("Mass", min="2")]), "wrong-type", "/initializers/0/properties/min"),
            (emitter([], [item("Collision")]), "unknown-type", "/behaviours/0/type"),
            (emitter([item("Position", zoneType="MeshZone")]), "missing-field", "/initializers/0/properties"),
            (emitter([item("Rotation", x=1)]), "rotation-throws", "/initializers/0/properties"),
            (emitter([item("Body")]), "body-missing", "/initializers/0/properties"),
            (nested(5), "children-too-deep", "/children/0" * 4 + "/children"),
            (emitter(children=[emitter(emitterBehaviours=[item("Rotate", x=1, y=1, z=1)])]),
             "child-behaviour-throws", "/children/0/emitterBehaviours/0"),
            (emitter(children=[emitter([LIFE], totalEmitTimes=1)]), "child-ends-early", "/children/0"),
            (emitter([LIFE], children=[emitter(trigger="death", life=0)]), "child-ends-early", "/children/0"),
        ]:
            with self.subTest(code):
                self.write("a.json", {"emitters": [bad]})
                found = self.assert_refused(code, "step", "a.json", "--at", 1, "--dump", "out.jsonl")
                self.assertEqual(found["pointer"], "/emitters/0" + pointer)
                self.assertGreater(found["line"], 1)
        self.run_tool("step", self.write("a.json", {"emitters": [nested(4)]}))

    def test_a_misspelt_type_gets_a_suggestion(self):
        self.write("a.json", {"emitters": [emitter([], [item("Gravty")])]})
        self.assert_refused("unknown-type", "step", "a.json", says="did you mean Gravity?")

    def test_a_freeze_that_depends_on_chance_is_refused_when_it_comes(self):
        self.write("a.json", {"emitters": [emitter([item("Life", min=0.1, max=3)],
                                                   children=[emitter([LIFE], totalEmitTimes=1)])]})
        self.run_tool("step", "a.json", "--at", 30)
        self.assert_refused("child-ends-early", "step", "a.json", "--at", "30,200", "--dump", "out.jsonl")

    def test_a_child_that_is_killed_before_it_can_freeze_is_accepted(self):
        doomed = emitter([item("Life", min=9)], orphanPolicy="kill",
                         children=[emitter([item("Life", min=0.1)], life=0.7)])
        self.run_tool("step", self.write("a.json", {"emitters": [emitter([LIFE], children=[doomed])]}), "--at", 200)

    def test_an_effect_that_only_a_zone_ends_is_not_called_endless(self):
        wall = item("CrossZone", zoneType="SphereZone", zoneParams={"radius": 1})
        self.write("a.json", {"emitters": [emitter([item("VectorVelocity", x=10, theta=0)], [wall],
                                                   totalEmitTimes=1, damping=0)]})
        self.assertEqual(self.report("a.json", "--at", 1, "--dt", 0.5)["endStep"], 4)

    def test_a_run_that_must_pass_the_particle_limit_does_not_start(self):
        self.write("a.json", {"emitters": [emitter(rate={"particlesMin": 1000, "perSecondMin": 0})]})
        self.assert_refused("limit-exceeded", "step", "a.json", "--at", 6000, says="would have over")
        self.assert_refused("limit-exceeded", "step", "a.json", "--max-particles", 59_999, says="at step 60")
        self.run_tool("step", "a.json", "--max-particles", 60_000)
        self.write("a.json", {"emitters": [emitter(rate={"particlesMin": 0, "particlesMax": 2000, "perSecondMin": 0})]})
        self.assert_refused("limit-exceeded", "step", "a.json", "--at", 10_000, says="would have over")

    def test_lost_positions_and_a_missing_texture_are_warnings(self):
        self.write("a.json", {"emitters": [emitter(), emitter([item("Mass", min=0), item("Body", texture="no.png")])]})
        found = self.diagnostics("step", "a.json", status=0)
        self.assertEqual([(entry["code"], entry["severity"]) for entry in found],
                         [("asset-missing", "warning"), ("not-finite", "warning")])
        self.assertIn("emitter 1 become NaN or infinite at step 4", found[1]["message"])

    def test_a_random_emitter_rotation_is_seeded_and_warned_of(self):
        self.write("a.json", {"emitters": [emitter([item("VectorVelocity", x=1, theta=0)],
                                                   emitterBehaviours=[item("Rotate", x="random")])]})
        first, second = self.report("a.json"), self.report("a.json")
        self.assertEqual((first["steps"], first["diagnostics"][0]["code"]), (second["steps"], "unseeded-random"))

    def test_no_wrong_or_missing_field_crashes(self):
        zone = {"zoneType": "BoxZone", "zoneParams": {"size": 9}}
        sound = emitter([LIFE, item("Position", zoneType="SphereZone", radius=2), item("RadialVelocity", theta=9)],
                        [item("Color", colorA="#102030"), item("CrossZone", **zone), item("CurlNoise", seed=1, scale=1),
                         item("RandomDrift", x=1, delay=0.1)], life=2, damping=0.1, inherit={"scale": "always"})
        for changed in variations(sound):
            result = subprocess.run([BUILD / "bin/nebula-step", "-", "--at", "9", "--json"], capture_output=True,
                                    input=json.dumps({"emitters": [changed]}).encode(), timeout=300)
            self.assertEqual((result.stderr, result.returncode in (0, 1)), (b"", True), changed)
            self.assertNotIn(b"internal-error", result.stdout, changed)

    def test_a_dump_never_replaces_the_input_and_an_unchanged_one_is_left(self):
        self.write("a.json", {"emitters": [emitter()]})
        self.assert_refused("output-conflict", "step", "a.json", "--dump", "./a.json", status=2)
        self.run_tool("step", "a.json", "--dump", "out")
        inode = (self.dir / "out").stat().st_ino
        self.run_tool("step", "a.json", "--dump", "out")
        self.assertEqual(((self.dir / "out").stat().st_ino, self.files()), (inode, ["a.json", "out"]))

    @needs_outside_data
    def test_the_known_hazards(self):
        refused = {"child-ends-early", "fractional-rate", "misspelt-type", "no-behaviours", "numbers-as-text",
                   "rotation-throws"}
        paths = sorted((Path(OUTSIDE) / "hazards").glob("*.json"))
        self.assertLess(refused, {path.stem for path in paths})
        for path in paths:
            with self.subTest(path.name):
                self.run_tool("step", path, status=int(path.stem in refused))
