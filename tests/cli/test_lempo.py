"""Running and drawing Lempo effects. Expected values come from Lempo's published hashes and from its rules."""
import json
import math
from decimal import Decimal
from pathlib import Path

from kinds import SEED, lempo, state, steady
from pictures import Picture
from support import OUTSIDE, ToolTest, needs_outside_data, png, sha256

DT = 1 / 60


def mulberry32(seed):
    while True:
        seed = (seed + 0x6D2B79F5) % 2**32
        t = (seed ^ seed >> 15) * (seed | 1) % 2**32
        t ^= (t + (t ^ t >> 7) * (t | 61)) % 2**32
        yield (t ^ t >> 14) / 2**32


class LempoTest(ToolTest):
    def dumps(self, document, steps, *flags):
        self.write("a.json", document)
        output = self.run_tool("step", "a.json", "--dt", repr(DT), "--at", ",".join(map(str, steps)), "--dump", "-",
                               *flags).stdout
        return [[dict(zip(line["fields"], row, strict=True)) for row in line["particles"]]
                for line in map(json.loads, output.splitlines())]

    def own(self, document, step=1):
        return self.dumps(document, [step], "--record", "lempo")[0]

    def assert_near(self, record, names, expected, delta=1e-4):
        for name, value in zip(names.split(), expected, strict=True):
            self.assertAlmostEqual(record[name], value, delta=delta, msg=name)


@needs_outside_data
class RealFiles(LempoTest):
    def test_every_published_frame_hash_is_reproduced(self):
        def text(number):
            return format(Decimal(repr(number)), "f")

        vectors = json.loads((Path(OUTSIDE) / "vectors/lempo-parity-2d.json").read_text())
        effect = {"emitters": [{"kind": "lempo", "position": {"x": 13, "y": -7}, "effect": vectors["effect"]}]}
        steps = range(1, 121)
        hashes = []
        for pool, records in zip(self.dumps(effect, steps, "--record", "lempo"), self.dumps(effect, steps)):
            rows = []
            for p in ({record["life"]: record for record in records}[own["life"]] for own in pool):
                colour = ",".join(f'"{part}":{round(p[part] * 255)}' for part in "rgb")
                look = f'{{"size":{text(p["radius"])},{colour},"a":{text(p["alpha"])},"shape":"circle"}}'
                rows.append(f"[{','.join(text(p[name]) for name in ['x', 'y', 'z', 'age'])},{look}]")
            hashes.append(sha256(f'{{"particles":[{",".join(rows)}],"trails":null}}'.encode()))
        self.assertEqual(hashes, vectors["sha256"])

    def test_every_file_goes_through_every_tool(self):
        files = sorted((Path(OUTSIDE) / "corpus/lempo").glob("*.json"))
        self.assertEqual(len(files), 14)
        for file in files:
            with self.subTest(file.name):
                self.run_tool("migrate", file, "-o", "healed/a.json")
                self.run_tool("pack", file, "-o", "a.nebula")
                self.run_tool("unpack", "a.nebula")
                self.run_tool("export", file, "--mode", "embed", "-o", "a.embed.json")
                self.run_tool("verify", file, "--golden", "g", "--update")
                self.run_tool("verify", file, "--golden", "g")
                self.run_tool("inspect", file, "--html", "a.html")
                reports = [json.loads(self.run_tool("step", form, "--at", 30, "--json").stdout)["files"][0]["steps"]
                           for form in [file, "healed/a.json", "a.nebula", "a", "a.embed.json"]]
                self.assertEqual(reports, [reports[0]] * 5)
                is_silent = file.name == "trail_neon_paint_2d.json"
                self.assertEqual(reports[0][0]["particles"] == 0, is_silent)
                self.run_tool("step", file, "--at", 30, "--png", "shots", "--size", 32)
                self.run_tool("step", file, "--sheet", "a.png", "--size", 32, "--frames", 4, status=int(is_silent))


class Births(LempoTest):
    def draws(self):
        """Those of the first particle, after its life and its two ratios."""
        stream = mulberry32(SEED)
        return [next(stream) for _ in range(8)][3:]

    def test_the_first_draws_are_life_size_and_speed(self):
        stream = mulberry32(SEED)
        [particle] = self.own(lempo(states=[state(duration=2), state("intermediate", 1), state("death", 9)]))
        self.assert_near(particle, "life sizeRatio speedRatio",
                         [3 * (0.9 + 0.2 * next(stream)), next(stream), next(stream)], 1e-6)
        self.assertEqual([particle[name] for name in ["c0", "c1", "s0", "s1", "shape"]], ["", "", 0, 0, "circle"])
        self.assertEqual([track["duration"] for track in particle["tracks"]], [2, 1, 9])

    def test_zones_in_2d(self):
        fan, a, b, *_ = self.draws()
        turn = complex(math.cos(math.tau * a), math.sin(math.tau * a))
        way = a * 4
        self.assertTrue(0 < way < 4)
        on_edge = [complex(way, 0), complex(1, way - 1), complex(3 - way, 1), complex(0, 4 - way)][int(way)]
        for zone, point in [({"shape": "Circle"}, 10 * math.sqrt(b) * turn), ({"mode": "Edge"}, 10 * turn),
                            ({"shape": "rectangle"}, complex((a - 0.5) * 100, (b - 0.5) * 60)),
                            ({"shape": "Box", "mode": "Edge", "width": 1, "height": 1}, on_edge - complex(0.5, 0.5)),
                            ({"shape": "LINE"}, (a - 0.5) * 100), ({"shape": "Point"}, 0)]:
            [particle] = self.own(lempo(emissionZone=zone | {"rotation": 90}, propagationCone={"direction": 30}))
            angle = math.radians(30 + (2 * fan - 1) * 45)
            self.assert_near(particle, "x y z dx dy",
                             [(point * 1j).real, (point * 1j).imag, 0, math.cos(angle), math.sin(angle)])

    def test_zones_and_the_cone_in_3d(self):
        a, b, c, turn, out = self.draws()
        theta, phi, r = math.tau * a, math.acos(2 * b - 1), 10 * c ** (1 / 3)
        ball = [r * math.sin(phi) * math.cos(theta), r * math.cos(phi), r * math.sin(phi) * math.sin(theta)]
        # Along +x, U is +z and V is -y.
        rho = math.tan(math.radians(30)) * math.sqrt(out)
        cone = [part / math.hypot(1, rho)
                for part in [1, -rho * math.sin(math.tau * turn), rho * math.cos(math.tau * turn)]]
        for zone, point in [({"shape": "sphere"}, ball),
                            ({"shape": "box", "rotationZ": 90}, [-(b - 0.5) * 60, (a - 0.5) * 100, (c - 0.5) * 60])]:
            [particle] = self.own(lempo("3d", emissionZone=zone, propagationCone={"spread": 60}))
            self.assert_near(particle, "x y z dx dy dz", point + cone)
        [beam] = self.own(lempo("3d", propagationCone={"spread": 360, "directionY": 30, "directionZ": 90}))
        self.assert_near(beam, "dx dy dz", [0, 0.5, math.sqrt(0.75)])

    def test_reverse_converges_only_in_3d(self):
        for kind, side in [("3d", 1), ("2d", -1)]:
            [p] = self.own(lempo(kind, steady(speed=60), reverse=True, propagationCone={"spread": 0}))
            self.assert_near(p, "x vx", [side * 60 * p["life"] - 1, -60])

    def test_modes(self):
        states = steady(duration=9)
        for emitter, counts in [(dict(mode="Infinite", flow=30), [0, 5, 30]), (dict(reservoir=7), [7, 7, 7]),
                                (dict(mode="One Shot", flow=30, reservoir=8), [0, 5, 8]),
                                (dict(reservoir=9000, maxParticles=8000), [4000] * 3),
                                (dict(mode="Infinite", flow=1e30, maxParticles=3), [3] * 3)]:
            self.assertEqual(list(map(len, self.dumps(lempo(states=states, **emitter), [1, 10, 60]))), counts)

    def test_names_that_lempo_misreads_are_warnings(self):
        self.write("a.json", lempo(states=[state(shape="str", color="blue"), state("death")], mode="Brust",
                                   emissionZone={"shape": "Cirle"}))
        found = {entry["pointer"]: entry["message"] for entry in self.diagnostics("step", "a.json", status=0)}
        self.assertEqual(set(found), {"/emitter/mode", "/emitter/emissionZone/shape", "/states/0/shape",
                                      "/states/0/appearance/color"})
        self.assertIn("did you mean circle?", found["/emitter/emissionZone/shape"])

    def test_a_seed_in_the_file_wins(self):
        for seed, is_same in [(5, True), (0, False)]:
            one, two = (self.dumps(lempo(seed=seed), [1], "--seed", run) for run in [1, 2])
            self.assertEqual(one == two, is_same)


class Motion(LempoTest):
    def test_gravity_is_weaker_in_2d_and_the_plane_stops_a_fall(self):
        for kind, share in [("2d", 0.4), ("3d", 1)]:
            self.assert_near(self.own(lempo(kind, gravity={"y": -60}), 30)[0], "vy", [-30 * share])
            floor = {"collision": {"planeY": -1}}
            self.assert_near(self.own(lempo(kind, gravity={"y": -60}, fields=floor), 30)[0], "y vy", [-1, 15 * share])

    def test_each_field_gives_its_acceleration(self):
        def gathered(kind, **fields):
            [before], [after] = self.dumps(lempo(kind, emissionZone={"radius": 50}, fields=fields), [1, 2],
                                           "--record", "lempo")
            return before, {axis: (after["g" + axis] - before["g" + axis]) / DT for axis in "xyz"}

        p, got = gathered("3d", turbulence={"amount": 9, "scale": 0.2, "speed": 3})
        w = 6 * DT
        self.assert_near(got, "x y z", [9 * math.sin(0.2 * p["y"] + w), 9 * math.sin(0.26 * p["z"] + 1.1 * w),
                                        9 * math.sin(0.14 * p["x"] + 0.9 * w)])
        for kind, other, rest in [("2d", "y", "z"), ("3d", "z", "y")]:
            p, got = gathered(kind, vortex={"strength": 7})
            r = math.hypot(p["x"], p[other])
            self.assert_near(got, f"x {other} {rest}", [-7 * p[other] / r, 7 * p["x"] / r, 0])
        p, got = gathered("2d", attractor={"z": 30, "strength": 8, "radius": 100})
        towards = [-p["x"], -p["y"], 30 - p["z"]]
        r = math.hypot(*towards)
        self.assert_near(got, "x y z", [8 * (1 - r / 100) * part / r for part in towards])

    def test_fields_that_are_off_change_no_bit(self):
        off = {"turbulence": {"amount": 0, "scale": 9}, "vortex": {}, "attractor": {"x": 4, "strength": 0},
               "collision": {"planeY": None}}
        for kind in ["2d", "3d"]:
            plain = lempo(kind, steady(speed=33), mode="Infinite", gravity={"x": 3, "y": 9})
            with_fields = plain | {"emitter": plain["emitter"] | {"fields": off}}
            self.assertEqual(self.own(with_fields, 99), self.own(plain, 99))

    def test_easings_and_the_switch_of_shape(self):
        for easing, quarter, late in [("linear", 0.25, 0.75), ("ease-in", 1 / 16, 9 / 16),
                                      ("ease-out", 7 / 16, 15 / 16), ("ease-in-out", 1 / 8, 7 / 8)]:
            states = [state(easing=easing, size=0), state("death", shape="star", size=200)]
            [early], [later] = self.dumps(lempo(states=states), [15, 45])
            self.assert_near(early, "radius frame", [100 * quarter, 0], 1e-3)
            self.assert_near(later, "radius frame", [100 * late, 3], 1e-3)


class Pictures(LempoTest):
    def picture(self, document, step=1, *flags):
        self.write("a.json", document)
        self.run_tool("step", "a.json", "--dt", repr(DT), "--at", step, "--png", ".", "--size", 128, *flags)
        picture = Picture(self.read(f"frame-{step:05}.png"))
        return lambda x, y: picture.pixel(x + 64, y + 64)

    def test_each_flat_shape_has_its_area(self):
        star = 10 * 0.45 * math.sin(math.pi / 5) / 2
        for shape, area in [("circle", math.pi), ("square", 4), ("billboard", 4), ("triangle", 1.1 * 2.1),
                            ("star", star), ("diamond", 1.4), ("line", 3.2 * 0.44)]:
            pixel = self.picture(lempo(states=steady(shape=shape, size=60)))
            light = sum(pixel(x, y)[0] for x in range(-64, 64) for y in range(-64, 64)) / 255
            self.assertAlmostEqual(light / 30**2, area, delta=0.03, msg=shape)
        triangle = self.picture(lempo(states=steady(shape="triangle", size=60)))
        self.assertEqual((triangle(20, 20)[0], triangle(20, -20)[0]), (255, 0))

    def test_shapes_cross_fade_in_the_middle_half(self):
        document = lempo(states=[state(size=60), state("death", shape="square", size=60)])
        for step, corner in [(14, 0), (24, 0.3), (36, 0.7), (46, 1)]:
            self.assertAlmostEqual(self.picture(document, step)(27, 27)[0], 255 * corner, delta=1)

    def test_an_image_is_tinted_and_has_its_own_size_at_64(self):
        self.write("bar.png", png(20, 6, (255, 128, 0, 255)))
        pixel = self.picture(lempo(states=steady(shape="custom", refs=["bar.png"], size=128, color="#0ff")))
        self.assertEqual({(x, y): pixel(x, y) for x in range(-64, 64) for y in range(-64, 64) if any(pixel(x, y))},
                         {(x, y): (0, 128, 0) for x in range(-20, 20) for y in range(-6, 6)})

    def test_blend_modes(self):
        for mode, blend in {"Normal": lambda d, s: s, "Additive": lambda d, s: d + s,
                            "Subtractive": lambda d, s: d * (1 - s), "Multiply": lambda d, s: d * s,
                            "Screen": lambda d, s: d + s - d * s, "Lighten": max,
                            "Overlay": lambda d, s: 2 * d * s if d <= 0.5 else 1 - 2 * (1 - d) * (1 - s)}.items():
            document = lempo(states=steady(size=30, color="#c86432", opacity=153), blendingMode=mode)
            for got, d, s in zip(self.picture(document, 1, "--background", "#4070c0")(0, 0),
                                 (0x40, 0x70, 0xc0), (0xc8, 0x64, 0x32)):
                self.assertAlmostEqual(got, 0.4 * d + 0.6 * 255 * blend(d / 255, s / 255), delta=1, msg=mode)

    def test_y_is_down_in_2d_and_up_in_3d(self):
        for kind, side in [("2d", 1), ("3d", -1)]:
            effect = {"emitters": [{"kind": "lempo", "position": {"y": 30}, "effect": lempo(kind)}]}
            pixel = self.picture(effect, 1, "--ortho", 128)
            self.assertEqual((pixel(0, 30 * side)[0], pixel(0, -30 * side)[0]), (255, 0))

    def test_all_that_is_not_drawn_is_one_warning(self):
        model = state("death", shape="custom") | {"modelRefs": ["ship"]}
        self.write("a.json", lempo("3d", [state(shape="cube"), model], material={"softParticles": {"enabled": True}}))
        [found] = self.diagnostics("step", "a.json", status=0)
        self.assertEqual((found["code"], found["pointer"]), ("not-drawn", "/states/0/shape"))
        self.assertRegex(found["message"], "solids.*3D model.*soft particles")
