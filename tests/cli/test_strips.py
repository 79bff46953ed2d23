"""Ribbons and trails. tests/parity/ribbons.test.mjs compares ribbons with the browser's."""
import json

from kinds import burst, lempo, module, modules, steady
from pictures import Picture
from support import FIXTURES, ToolTest, data_uri, emitter, item, png, ref

HALVES = png(2, 1, rows=b"\0" + bytes([255, 0, 0, 255, 0, 0, 255, 255]))
PLAIN = {"softEdge": False, "width": 4}


def mover(*renderers, **rest):
    """It goes two pixels to the right in each step."""
    return modules(burst(position=[-60, 0], velocity=[128, 0], lifetime=9, tint=[200, 100, 50]),
                   renderers=list(renderers), **rest)


def trail(**options):
    return {"type": "trail", "tailAlpha": 1} | PLAIN | options


class StripTest(ToolTest):
    def lit(self, document, step, *flags):
        """The colour of each lit pixel, by its place from the middle."""
        self.write("a.json", document if isinstance(document, dict) else {"emitters": document})
        self.run_tool("step", "a.json", "--dt", 1 / 64, "--at", step, "--png", ".", "--size", 128, *flags)
        picture = Picture(self.read(f"frame-{step:05}.png"))
        return {(x - 64, y - 64): picture.pixel(x, y) for x in range(128) for y in range(128)
                if any(picture.pixel(x, y))}

    def assert_bar(self, lit, left, right, half_width):
        self.assertEqual(set(lit), {(x, y) for x in range(left, right) for y in range(-half_width, half_width)})


class Trails(StripTest):
    def test_a_trail_covers_its_last_samples_once(self):
        for options, step, left in [({}, 40, 20 - 30), ({}, 5, -60), ({"trailLength": 4}, 40, 20 - 6),
                                    ({"trailLength": 4, "sampleInterval": 5 / 64}, 42, 0)]:
            lit = self.lit([mover(trail(**options))], step)
            self.assert_bar(lit, left, 2 * step - 60, 2)
            self.assertEqual(set(lit.values()), {(200, 100, 50)})

    def test_it_fades_and_narrows_towards_its_end(self):
        lit = self.lit([mover(trail(tailAlpha=0, tailWidth=0, width=30))], 40)
        for x in [-3, 4, 12]:
            share = (x + 0.5 + 10) / 30
            self.assertAlmostEqual(lit[x, 0][0], 200 * share, delta=1)
            self.assertAlmostEqual(sum(1 for at in lit if at[0] == x), 30 * share, delta=1.01)

    def test_a_texture_runs_from_the_oldest_point_or_tiles(self):
        white = modules(burst(position=[-60, 0], velocity=[1024, 0]))
        for uv, colours in [("stretch", "rrrrbbbb"), ("tile", "rrbbrrbb")]:
            lit = self.lit([white | {"renderers": [trail(texture=data_uri(HALVES), uv=uv)]}], 2)
            self.assertEqual("".join("r" if lit[x, 0][0] > lit[x, 0][2] else "b" for x in range(-58, -28, 4)), colours)

    def test_a_slow_trail_reaches_its_particle(self):
        slow = modules(burst(position=[-60 / 128, 0], velocity=[1, 0]), renderers=[trail(width=4 / 128)])
        self.assert_bar(self.lit([slow], 40, "--ortho", 1), -10, 20, 2)

    def test_a_reused_ring_does_not_remember_its_last_owner(self):
        second = burst(time=0.2, position=[0, 0], velocity=[128, 0])
        first = burst(lifetime=0.1, position=[0, 40], velocity=[128, 0])
        self.assert_bar(self.lit([modules(first, second, renderers=[trail()])], 16), 0, 8, 2)

    def test_the_samples_count_against_the_particle_limit(self):
        self.write("a.json", {"emitters": [modules(burst(10), renderers=[trail(trailLength=10)])] * 3})
        self.run_tool("step", "a.json", "--png", ".", "--max-particles", 1200)
        self.assert_refused("limit-exceeded", "step", "a.json", "--png", "out", "--max-particles", 1199)


class Ribbons(StripTest):
    def test_too_few_points_or_coincident_ones_draw_nothing(self):
        for count in [0, 1, 9]:
            self.assertEqual(self.lit([modules(burst(count), renderers=[{"type": "ribbon"}, trail()])], 5), {})

    def test_a_burst_in_the_middle_leaves_no_rib(self):
        points = [burst(count, position=[x, 0], tint=[9, 9, 9]) for x, count in [(-20, 1), (0, 30), (30, 1)]]
        lit = self.lit([modules(*points, renderers=[{"type": "ribbon"} | PLAIN])], 1)
        self.assert_bar(lit, -20, 30, 2)
        self.assertEqual(set(lit.values()), {(9, 9, 9)})

    def test_a_loop_leaves_no_gap_in_an_endless_ribbon(self):
        stream = module("RateSpawn", rate=16, lifetime=1, position=[-64, 0], velocity=[128, 0])
        self.write("a.json", {"emitters": [modules(stream, renderers=[module("ribbon", texture=data_uri(HALVES))])]})
        flags = ["--dt", 1 / 64, "--raw", "-", "--size", "128x16", "--ortho", 16,
                 "--start", 2, "--frames", 4, "--fps", 16]
        self.assertEqual(self.run_tool("step", "a.json", *flags, "--loop").stdout,
                         self.run_tool("step", "a.json", *flags).stdout)

    def test_a_child_follows_its_parent_only_when_it_always_inherits(self):
        def extent(name):
            lit = self.lit(json.loads((FIXTURES / f"effects/{name}.json").read_text()), 100, "--ortho", 128)
            return min(x for x, _ in lit), max(x for x, _ in lit)

        self.assertLess(extent("ribbon-follows")[0], -20)
        self.assertGreater(extent("ribbon-stays")[0], 30)


class Lists(StripTest):
    def test_renderers_change_no_particle(self):
        def digest(**rest):
            self.write("a.json", {"emitters": [emitter([item("Life"), item("RadialVelocity", theta=30)], **rest)]})
            return json.loads(self.run_tool("step", "a.json", "--png", "out", "--json").stdout)["files"][0]["steps"]

        self.assertEqual(digest(renderers=[{"type": "ribbon"}, {"type": "trail"}]), digest())

    def test_only_the_listed_renderers_draw(self):
        self.assertEqual(self.lit([mover()], 30), {})
        self.assert_bar(self.lit([mover({"type": "sprite"}, size=[2, 2])], 30), -1, 1, 1)

    def test_a_strip_texture_is_an_asset(self):
        self.write("halves.png", HALVES)
        self.write("a.json", {"emitters": [mover(trail(texture="halves.png"))]})
        self.run_tool("export", "a.json", "--mode", "refs")
        self.assertEqual(self.read_json("a/system.json")["emitters"][0]["renderers"][0]["texture"], ref(HALVES))

    def test_faults_have_pointers(self):
        for renderer, code, key in [(module("ribon"), "unknown-type", "type"), (trail(uv="til"), "bad-value", "uv"),
                                    (trail(trailLength=1), "bad-value", "trailLength"),
                                    (trail(width=-1), "bad-value", "width")]:
            self.write("a.json", {"emitters": [mover(renderer)]})
            self.assertEqual(self.assert_refused(code, "verify", "a.json")["pointer"], f"/emitters/0/renderers/0/{key}")

    def test_verify_warns_of_what_will_not_show(self):
        for renderers, flags, code in [([module("ribbon")], [], "not-drawn"),
                                       ([{"name": "mine"}], [], "key-ignored"),
                                       ([trail()], ["--target", "13.3.0"], "target-ignores")]:
            self.write("a.json", {"emitters": [emitter([item("Life")], renderers=renderers)]})
            self.assert_refused(code, "verify", "a.json", *flags, status=0)


class LempoTrails(StripTest):
    def comet(self, **trails):
        flat = dict(enabled=True, widthStart=6, widthEnd=6, taperTail=False, edgeSoftness=0, minDist=0, minTime=0,
                    alphaTail=255)
        return lempo(states=steady(speed=128, size=40), propagationCone={"spread": 0}, trails=flat | trails)

    def test_length_and_width_come_from_the_file(self):
        self.assert_bar(self.lit(self.comet(maxPoints=6), 20), 30, 40, 3)
        self.assert_bar(self.lit(self.comet(lifetime=0.13, widthMult=2), 20), 24, 40, 6)
        self.assert_bar(self.lit(self.comet(maxPoints=3, minDist=8), 20), 24, 40, 3)

    def test_colour_comes_from_the_stops_or_else_the_ends(self):
        ends = dict(colorHead="#ff0000", colorTail="#0000ff")
        lit = self.lit(self.comet(**ends), 20)
        self.assertEqual((lit[39, 0], lit[0, 0]), ((252, 0, 3), (3, 0, 252)))
        lit = self.lit(self.comet(colorStops=[[0, "#004000"], [1, "#004000"]], intensity=2, **ends), 20)
        self.assertEqual(set(lit.values()), {(0, 128, 0)})

    def test_settings_that_are_not_drawn_are_named(self):
        self.write("a.json", self.comet(capStyle="round", glowAlpha=0.5, taper=1))
        self.assert_refused("not-drawn", "step", "a.json", status=0, says="does without its capStyle, glowAlpha")

    def test_hide_particle_and_a_trail_that_follows_the_emitter(self):
        self.assertIn((50, 0), self.lit(self.comet(hideParticle=False), 20))
        lit = self.lit(self.comet(source="emitter"), 20)
        self.assertEqual(((50, 0) in lit, (5, 0) in lit), (True, False))
        self.assert_refused("not-drawn", "step", "a.json", status=0, says="dragged emitter")
