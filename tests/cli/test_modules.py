"""Emitters of the kind "modules". Expected values come from ExoJS's recorded output and from its rules."""
import json
import math
import statistics
from pathlib import Path

from kinds import burst, module, modules
from pictures import Picture
from support import OUTSIDE, ToolTest, data_uri, emitter, item, needs_outside_data, png, ref

DT = 1 / 60
MANY = 20000


def curve(*values):
    return [{"t": i / (len(values) - 1), "v": value} for i, value in enumerate(values)]


class ModulesTest(ToolTest):
    def dumps(self, emitters, steps, *flags):
        """The records of each step, as dictionaries."""
        self.write("a.json", {"emitters": emitters})
        output = self.run_tool("step", "a.json", "--dt", repr(DT), "--at", ",".join(map(str, steps)), "--dump", "-",
                               *flags).stdout
        return [[dict(zip(line["fields"], row)) for row in line["particles"]]
                for line in map(json.loads, output.splitlines())]

    def at(self, step, *emitters):
        return self.dumps(list(emitters), [step])[0]


class Recorded(ModulesTest):
    @needs_outside_data
    def test_every_recorded_case_is_reproduced(self):
        vectors = json.loads((Path(OUTSIDE) / "vectors/module-vectors.json").read_text())
        self.assertNotEqual(vectors["cases"], [])
        for case in vectors["cases"]:
            emitters = [{"kind": "modules", "id": system["name"]} | system for system in case["systems"]]
            dumps = self.dumps(emitters, [entry["afterSteps"] for entry in case["expected"]])
            for expected, records in zip(case["expected"], dumps, strict=True):
                rows = [(index, dict(zip(vectors["columns"], row))) for index, system in enumerate(case["systems"])
                        for row in expected["particles"][system["name"]]]
                with self.subTest(case["name"], step=expected["afterSteps"]):
                    for (index, row), got in zip(rows, records, strict=True):
                        self.assertEqual(got["emitter"], str(index))
                        self.check_row(row, got)

    def check_row(self, row, got):
        """The file holds the shortest decimals of 32-bit floats, so this is as good as exact."""
        floats = {"posX": got["x"], "posY": got["y"], "velX": got["vx"], "velY": got["vy"], "scaleX": got["scale"],
                  "scaleY": got["radius"], "rotation": math.degrees(got["rz"]), "elapsed": got["age"],
                  "lifetime": got["life"]}
        for name, value in floats.items():
            self.assertAlmostEqual(value, row[name], delta=abs(row[name]) * 2 ** -24, msg=name)
        self.assertEqual([round(got[name] * 255) for name in ["r", "g", "b", "alpha"]] + [got["frame"]],
                         [row[name] for name in ["r", "g", "b", "a", "textureIndex"]])


class Distributions(ModulesTest):
    def draw(self, **fields):
        return self.at(1, modules(burst(MANY, **fields), capacity=MANY))

    def points(self, kind, **fields):
        return [(p["vx"], p["vy"]) for p in self.draw(velocity=module(kind, **fields))]

    def assert_uniform(self, values, low=0, high=1):
        """Kolmogorov-Smirnov, at a level that a true sample misses once in 10,000 times."""
        shares = sorted((value - low) / (high - low) for value in values)
        self.assertGreater(shares[0], -1e-5)
        self.assertLess(shares[-1], 1 + 1e-5)
        distance = max(abs(share - (i + 0.5) / len(shares)) for i, share in enumerate(shares))
        self.assertLess(distance, 2.23 / math.sqrt(len(shares)))

    def assert_independent(self, a, b):
        self.assertLess(abs(statistics.correlation(a, b)), 4 / math.sqrt(len(a)))

    def test_range(self):
        drawn = self.draw(lifetime=module("Range", min=2, max=5), rotation=module("Range", min=90, max=0),
                          textureIndex=module("Range", min=0, max=2), scale=module("Range", min=1, max=3))
        lives = [p["life"] for p in drawn]
        self.assert_uniform(lives, 2, 5)
        self.assert_uniform([p["rz"] for p in drawn], 0, math.pi / 2)
        self.assert_independent(lives, [p["rz"] for p in drawn])
        self.assert_independent(lives[1:], lives[:-1])
        self.assertEqual({p["frame"] for p in drawn}, {0, 1})
        self.assert_uniform([p["scale"] for p in drawn], 1, 3)
        self.assertTrue(all(p["scale"] == p["radius"] for p in drawn))

    def test_vector_range_and_box(self):
        for kind in ["VectorRange", "BoxArea"]:
            xs, ys = zip(*self.points(kind, minX=-3, maxX=5, minY=10, maxY=11))
            self.assert_uniform(xs, -3, 5)
            self.assert_uniform(ys, 10, 11)
            self.assert_independent(xs, ys)

    def test_box_edge(self):
        def way_round(x, y):
            self.assertTrue(x in (1, 4) or y in (2, 3), (x, y))
            return (x - 1) + (y - 2) if y == 2 or x == 4 else 8 - (x - 1) - (y - 2)

        points = self.points("BoxArea", minX=1, maxX=4, minY=2, maxY=3, mode="edge")
        self.assert_uniform([way_round(x, y) for x, y in points], 0, 8)

    def test_cone(self):
        points = self.points("ConeDirection", directionAngle=-1.5, halfAngle=0.4, minSpeed=10, maxSpeed=30)
        angles, speeds = [math.atan2(y, x) for x, y in points], [math.hypot(x, y) for x, y in points]
        self.assert_uniform(angles, -1.9, -1.1)
        self.assert_uniform(speeds, 10, 30)
        self.assert_independent(angles, speeds)

    def test_circle(self):
        for mode in ["volume", "edge"]:
            points = [(x - 2, y + 1) for x, y in self.points("CircleArea", centerX=2, centerY=-1, radius=5, mode=mode)]
            self.assert_uniform([math.atan2(y, x) for x, y in points], -math.pi, math.pi)
            areas = [x * x + y * y for x, y in points]
            if mode == "volume":
                self.assert_uniform(areas, 0, 25)
            else:
                self.assertLess(max(abs(area - 25) for area in areas), 1e-4)

    def test_line(self):
        points = self.points("LineSegment", x0=1, y0=1, x1=5, y1=9)
        self.assert_uniform([x for x, _ in points], 1, 5)
        self.assertLess(max(abs(y - (2 * x - 1)) for x, y in points), 1e-5)

    def test_a_seed_repeats_and_another_differs(self):
        emitters = [modules(module("RateSpawn", rate=module("Range", min=0, max=900),
                                   lifetime=module("Range", min=5, max=6)))]
        first, again, other = (self.dumps(emitters, [120], "--seed", seed)[0] for seed in [4, 4, 5])
        self.assertEqual(first, again)
        self.assertNotEqual([p["life"] for p in first[:9]], [p["life"] for p in other[:9]])
        self.assertAlmostEqual(len(first), 900, delta=4 * 15 / math.sqrt(12) * math.sqrt(120))

    def test_long_forms_equal_bare_values(self):
        def digest(wrap):
            keys = [{"t": 1, "color": "#0080ff"}, {"t": 0, "color": [255, 0, 0, 0.5]}]
            return self.at(9, modules(
                burst(**{name: wrap("Constant", "value", value) for name, value in
                         [("lifetime", 2), ("velocity", [3, 4]), ("tint", [1, 2, 3])]}),
                update=[module("ScaleOverLifetime", curve=wrap("Curve", "keys", curve(1, 3))),
                        module("ColorOverLifetime", gradient=wrap("Gradient", "keys", keys))]))

        [bare] = digest(lambda kind, key, value: value)
        self.assertEqual(digest(lambda kind, key, value: {"type": kind, key: value}), [bare])
        self.assertAlmostEqual(bare["scale"], 1 + 9 * DT, places=5)
        self.assertEqual(round(bare["b"] * 255), int(255 * 9 * DT / 2))


class Rules(ModulesTest):
    def test_a_neighbours_death_does_not_change_a_velocity_curve(self):
        slowing = [module("VelocityOverLifetime", curve=curve(1, 0.1))]
        [survivor] = self.at(30, modules(burst(lifetime=0.2, velocity=[9, 0]), burst(lifetime=2, velocity=[100, 0]),
                                         update=slowing))
        self.assertAlmostEqual(survivor["vx"], 100 * (1 - 0.9 * 0.25), places=3)

    def test_every_death_spawns_whatever_the_spawner(self):
        for spawner, each in [(burst(2), 2), (burst(2, loop=True), 2), (module("RateSpawn", rate=5), 1)]:
            parents = modules(*(burst(lifetime=life, position=[life, 0]) for life in [0.125, 0.25, 0.375]),
                              death=[module("SpawnOnDeath", target="t", spawner=spawner, count=3)])
            self.assertEqual([p["x"] for p in self.at(30, parents, modules(id="t"))],
                             [x for x in [0.125, 0.25, 0.375] for _ in range(3 * each)])

    def test_a_child_of_an_emitter_stepped_earlier_waits_with_its_own_tint(self):
        red = [module("ColorOverLifetime", gradient=[{"t": 0, "color": "red"}])]
        link = module("SpawnOnDeath", target="t", spawner=burst(tint=[0, 255, 0]))
        born, stepped = self.dumps([modules(id="t", update=red), modules(burst(lifetime=0.01), death=[link])], [1, 2])
        self.assertEqual([(p["age"] > 0, p["r"], p["g"]) for p in born + stepped], [(False, 0, 1), (True, 1, 0)])

    def test_colour_by_speed_sees_the_speed_at_its_place_in_the_list(self):
        by_speed = module("ColorOverSpeed", minSpeed=0, maxSpeed=255,
                          gradient=[{"t": 0, "color": [0, 0, 0]}, {"t": 1, "color": [255, 0, 0]}])
        push = module("ApplyForce", ax=6000, ay=0)
        for update, red in [([by_speed, push], 10), ([push, by_speed], 110)]:
            [particle] = self.at(1, modules(burst(velocity=[10.5, 0]), update=update))
            self.assertEqual(round(particle["r"] * 255), red)

    def test_a_css_colour_keeps_its_alpha(self):
        expected = {"rgba(255, 0, 0, 0.5)": [255, 0, 0, 127], "hsla(120, 100%, 50%, 25%)": [0, 255, 0, 63],
                    "rgb(1, 2, 3)": [1, 2, 3, 255], "#0f08": [0, 255, 0, 0x88], "transparent": [0, 0, 0, 0]}
        expected |= {f"#010203{alpha:02x}": [1, 2, 3, alpha] for alpha in range(1, 256)}
        particles = self.at(1, modules(*(burst(tint=text) for text in expected)))
        self.assertEqual([[round(p[part] * 255) for part in ["r", "g", "b", "alpha"]] for p in particles],
                         list(expected.values()))

    def test_capacity_bounds_any_rate_and_the_limit_bounds_capacity(self):
        self.assertEqual(len(self.at(3, modules(module("RateSpawn", rate=1e300), capacity=7))), 7)
        self.write("a.json", {"emitters": [modules(burst(2e9), capacity=2e9)]})
        self.assert_refused("limit-exceeded", "step", "a.json")

    def test_threads_give_the_same_digest(self):
        area = module("CircleArea", centerX=0, centerY=0, radius=300)
        self.write("a.json", {"emitters": [modules(burst(9000, position=area), capacity=9000,
                                                   update=[module("Turbulence", strength=90)])]})
        one, four = (self.run_tool("step", "a.json", "--at", 9, "-j", jobs).stdout for jobs in [1, 4])
        self.assertEqual(one, four)

    def test_kinds_leave_three_nebula_emitters_alone(self):
        stock = emitter([item("Life", min=1, max=2)], texture="not a file", kind="modules")
        alone = self.at(20, stock)
        self.assertGreater(len(alone), 9)
        self.assertEqual(self.at(20, stock, modules(burst()))[:-1], alone)
        self.run_tool("pack", "a.json")


class Faults(ModulesTest):
    def test_each_fault_has_a_code_and_a_pointer(self):
        def link(target):
            return [module("SpawnOnDeath", target=target, spawner=burst())]

        texture = data_uri(png(8, 4))
        for emitters, code, pointer, says in [
            ([modules(update=[module("Dragg", drag=1)])], "unknown-type", "0/update/0/type", "did you mean Drag?"),
            ([modules(module("Drag", drag=1))], "unknown-type", "0/spawn/0/type", "no spawn module"),
            ([modules(burst(lifetime=module("Curve", keys=[])))], "unknown-type", "0/spawn/0/lifetime/type", ""),
            ([modules(update=[module("Drag")])], "missing-field", "0/update/0", '"drag" is missing'),
            ([modules(update=[7])], "wrong-type", "0/update/0", ""),
            ([modules(burst(position=3))], "wrong-type", "0/spawn/0/position", "[x, y]"),
            ([modules(burst(tint=[0, 0, 0, 255]))], "bad-value", "0/spawn/0/tint", "0 to 1"),
            ([modules(burst(tint="rgba(0, 0, 0, half)"))], "wrong-type", "0/spawn/0/tint", "CSS colour"),
            ([modules(burst(tint="#000000zz"))], "wrong-type", "0/spawn/0/tint", "CSS colour"),
            ([modules(burst(scale="2"))], "wrong-type", "0/spawn/0/scale", "a number, [x, y]"),
            ([modules(burst(1.5))], "bad-value", "0/spawn/0/schedule/0/count", "whole number"),
            ([modules(update=[module("ColorOverLifetime", gradient=module("Gradient", keys=[]))])],
             "empty-curve", "0/update/0/gradient/keys", ""),
            ([modules(capacity=0)], "bad-value", "0/capacity", ""),
            ([modules(blendMode="Aditive")], "bad-value", "0/blendMode", "did you mean Additive?"),
            ([modules(texture=texture, frames=[[0, 0, 4, 4], [5, 0, 4, 4]])], "bad-frame", "0/frames/1", "is 8x4"),
            ([modules(frames=[[0, 0, 1]])], "bad-frame", "0/frames/0", ""),
            ([modules(frames="fire.sheet.json")], "asset-missing", "0/frames", "fire.sheet.json"),
            ([modules(frames=3)], "bad-frame", "0/frames", ""),
            ([modules(frames={"frames": {"a": {"frame": dict(x=0, y=0, w=1, h=1), "rotated": True}}})],
             "bad-frame", "0/frames/frames/a", "rotated"),
            ([modules(death=link("spark")), modules(id="sparks")], "bad-target", "0/death/0/target", "mean sparks?"),
            ([modules(death=link("a")), modules(id="a"), modules(id="a")], "bad-target", "0/death/0/target", "2 "),
            ([modules(death=link("a")), modules(id="a", death=link("b")), modules(id="b", death=link("a"))],
             "spawn-cycle", "1/death/0/target", "a -> b -> a"),
            ([{"spawn": []}], "missing-field", "0", 'nor a "kind"'),
            ([{"kind": "module"}], "unknown-type", "0/kind", "did you mean modules?"),
            ([emitter(children=[modules()])], "misplaced-kind", "0/children/0/kind", ""),
            ([modules(children=[emitter()])], "misplaced-kind", "0/children", ""),
        ]:
            self.write("a.json", {"emitters": emitters})
            for tool in ["step", "verify"]:
                with self.subTest(tool, code=code, pointer=pointer):
                    found = self.assert_refused(code, tool, "a.json", says=says)
                    self.assertEqual(found["pointer"], "/emitters/" + pointer)
                    self.assertGreater(found["line"], 1)

    def test_a_distribution_without_its_type_is_told_so(self):
        self.write("a.json", {"emitters": [modules(burst(lifetime={"min": 1, "max": 2}))]})
        self.assertIn('needs its "type"', self.assert_refused("wrong-type", "step", "a.json")["fix"])

    def test_verify_finds_stray_keys_silence_and_the_wrong_target(self):
        for document, flags, code, status in [
            (modules(burst(lifetme=2)), [], "key-ignored", 0), (modules(), [], "never-emits", 0),
            (modules(burst()), ["--target", "13.3.0"], "target-rejects", 1),
        ]:
            self.write("a.json", {"emitters": [document]})
            self.assert_refused(code, "verify", "a.json", *flags, status=status)


class Pictures(ModulesTest):
    HALVES = png(4, 2, rows=(b"\0" + bytes([255, 0, 0, 255] * 2 + [0, 0, 255, 255] * 2)) * 2)

    def picture(self, *emitters, flags=()):
        self.write("a.json", {"emitters": list(emitters)})
        self.run_tool("step", "a.json", "--at", 1, "--png", ".", "--size", 64, *flags)
        picture = Picture(self.read("frame-00001.png"))
        return lambda x, y: picture.pixel(x + 32, y + 32)

    def test_a_unit_is_a_pixel_and_y_is_down(self):
        pixel = self.picture(modules(burst(position=[10, 20], scale=[8, 4], tint=[200, 100, 50])))
        self.assertEqual({(x, y) for x in range(-32, 32) for y in range(-32, 32) if any(pixel(x, y))},
                         {(x, y) for x in range(6, 14) for y in range(18, 22)})
        self.assertEqual(pixel(10, 20), (200, 100, 50))

    def test_y_is_still_down_beside_a_3d_emitter(self):
        pixel = self.picture(modules(burst(position=[0, 20], scale=4)), emitter(), flags=["--ortho", 64])
        self.assertEqual((pixel(0, 20), pixel(0, -20)), ((255, 255, 255), (0, 0, 0)))

    def test_rotation_is_anticlockwise_and_a_negative_scale_mirrors(self):
        for fields, blue_at in [({}, (12, 0)), ({"rotation": 90}, (0, -12)), ({"scale": [-8, 8]}, (-12, 0))]:
            pixel = self.picture(modules(burst(**{"scale": 8} | fields), texture=data_uri(self.HALVES)))
            self.assertEqual((pixel(*blue_at), pixel(-blue_at[0], -blue_at[1])), ((0, 0, 255), (255, 0, 0)))

    def test_frames_are_picked_by_index_and_sized_as_asked(self):
        sheet = {"frames": {name: {"frame": dict(x=x, y=0, w=2, h=2)} for name, x in [("z", 0), ("a", 2)]}}
        for frames in [[[0, 0, 2, 2], [2, 0, 2, 2]], sheet]:
            for index, size, colour, width in [(1, None, (0, 0, 255), 32), (9, "frame", (255, 0, 0), 16),
                                               (0, [1, 1], (255, 0, 0), 8)]:
                pixel = self.picture(modules(burst(scale=8, textureIndex=index), texture=data_uri(self.HALVES),
                                             frames=frames, size=size))
                self.assertEqual([pixel(x, 0) for x in range(-32, 32) if any(pixel(x, 0))], [colour] * width)

    def test_a_loop_of_a_full_emitter_is_no_denser_than_the_emitter(self):
        spawner = module("RateSpawn", rate=100, lifetime=module("Range", min=4, max=6), tint=[1, 1, 1])
        self.write("a.json", {"emitters": [modules(spawner, capacity=100, blendMode="Additive", size=[8, 8])]})
        frames = self.run_tool("step", "a.json", "--raw", "-", "--size", 1, "--ortho", 1, "--loop", "--start", 40,
                               "--frames", 16, "--fps", 2).stdout
        # Each particle adds one level.
        self.assertAlmostEqual(statistics.mean(frames[::4]), 100, delta=25)
        short = self.run_tool("step", "a.json", "--raw", "-", "--size", 1, "--ortho", 1, "--loop", "--start", 200)
        self.assertLess(statistics.mean(short.stdout[::4]), 160)

    def test_automatic_framing_holds_particles_that_are_too_small_to_show(self):
        dust = [burst(position=[x, 0], tint=[255, 255, 255, 0.5]) for x in [-500, 500]]
        self.write("a.json", {"emitters": [modules(burst(scale=1.5), *dust)]})
        report = self.run_tool("step", "a.json", "--at", 1, "--png", ".", "--size", 32, "--camera", "auto", "--json")
        camera = json.loads(report.stdout)["files"][0]["snapshots"]["camera"]
        self.assertGreater(float(camera.split("--ortho ")[1].split()[0]), 1000)

    def test_blend_modes(self):
        under, over, alpha = (0x40, 0x80, 0xc0), (200, 100, 50), 127 / 255
        for mode, blend in {"Normal": lambda d, s: s + d * (1 - alpha), "Additive": lambda d, s: d + s,
                            "Subtract": lambda d, s: d * (1 - s), "Multiply": lambda d, s: d * s + d * (1 - alpha),
                            "Screen": lambda d, s: s + d * (1 - s)}.items():
            pixel = self.picture(modules(burst(scale=9, tint=[*over, 0.5]), blendMode=mode),
                                 flags=["--background", "#4080c0"])
            for got, d, s in zip(pixel(0, 0), under, over):
                self.assertAlmostEqual(got, 255 * blend(d / 255, s / 255 * alpha), delta=1, msg=mode)

    def test_later_particles_and_emitters_lie_on_top(self):
        red, green, blue = (burst(scale=side, tint=tint) for side, tint in [(30, "red"), (20, "lime"), (10, "blue")])
        pixel = self.picture(modules(red, green), modules(blue))
        self.assertEqual([pixel(x, 0) for x in [12, 7, 0]], [(255, 0, 0), (0, 255, 0), (0, 0, 255)])

    def test_a_pause_that_ends_a_schedule_does_not_change_a_one_shot_flipbook(self):
        def sheet(*pause):
            spawner = burst(scale=9, velocity=[40, 0])
            spawner["schedule"] += pause
            self.write("a.json", {"emitters": [modules(spawner)]})
            self.run_tool("step", "a.json", "--sheet", "a.png", "--size", 16)
            return self.read("a.png")

        self.assertEqual(sheet({"time": 45, "count": 0}), sheet())

    def test_our_own_flipbook_serves_as_an_atlas_through_a_bundle(self):
        self.write("dot.json", {"emitters": [modules(burst(scale=9, velocity=[40, 0], tint="lime"))]})
        self.run_tool("step", "dot.json", "--sheet", "dot.png", "--frames", 4, "--size", 32)
        self.write("a.json", {"emitters": [modules(burst(textureIndex=3), texture="dot.png", size="frame",
                                                   frames=self.read_json("dot.sheet.json"))]})
        self.run_tool("pack", "a.json")
        self.run_tool("unpack", "a.nebula")
        self.assertEqual(self.read_json("a/system.json")["emitters"][0]["texture"], ref(self.read("dot.png")))
        self.run_tool("step", "a.nebula", "--at", 1, "--png", ".", "--size", 32)
        drawn, sheet = Picture(self.read("frame-00001.png")), Picture(self.read("dot.png"))
        alphas = sheet.cell(32, 32, 32, 32)[3::4]
        self.assertGreater(max(alphas), 0)
        self.assertEqual(drawn.cell(0, 0, 32, 32)[1::3], alphas)
