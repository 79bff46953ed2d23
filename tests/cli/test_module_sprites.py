"""The fields of module emitters that ExoJS lacks, and atlases that are named by their files."""
import json
import math

from kinds import burst, module, modules
from pictures import Picture
from support import FIXTURES, ToolTest, data_uri
from textures import image

DT = 1 / 64
SIDE = 48


def line(start, end):
    return [{"t": 0, "v": start}, {"t": 1, "v": end}]


class SpriteTest(ToolTest):
    def at(self, step, *emitters):
        self.write("a.json", {"emitters": list(emitters)})
        dump = json.loads(self.run_tool("step", "a.json", "--dt", DT, "--at", step, "--dump", "-").stdout)
        return [dict(zip(dump["fields"], row)) for row in dump["particles"]]

    def picture(self, path):
        self.run_tool("step", path, "--dt", DT, "--at", 1, "--png", "out", "--size", SIDE)
        return Picture(self.read("out/frame-00001.png")).cell(0, 0, SIDE, SIDE)

    def drawn(self, emitter):
        return self.picture(self.write("a.json", {"emitters": [emitter]}))


class OwnFields(SpriteTest):
    def test_a_spawner_stops_after_its_duration(self):
        for spawner, born in [(module("RateSpawn", rate=100, duration=0.3), 30),
                              (module("RateSpawn", rate=100, duration=0), 0),
                              (burst(5, time=0.25, loop=True, duration=0.8), 15), (burst(5, duration=0), 5)]:
            self.assertEqual(len(self.at(200, modules(spawner | {"lifetime": 9}))), born)

    def test_an_emitter_with_a_duration_is_a_one_shot(self):
        self.write("a.json", {"emitters": [modules(module("RateSpawn", rate=64, duration=1, lifetime=0.5))]})
        report = json.loads(self.run_tool("step", "a.json", "--sheet", "a.png", "--size", 8, "--json").stdout)
        self.assertAlmostEqual(report["files"][0]["flipbook"]["frames"], 45, delta=1)
        self.write("a.json", {"emitters": [modules(burst(duration=-1))]})
        self.assert_refused("bad-value", "step", "a.json")

    def test_a_sprite_faces_its_velocity(self):
        # On the screen y is down, and a rotation is anticlockwise.
        for velocity, degrees in [([5, 0], 10), ([0, -5], 100), ([5, 5], -35), ([0, 0], 10)]:
            [record] = self.at(3, modules(burst(velocity=velocity, rotation=10), faceVelocity=True))
            self.assertAlmostEqual(record["rz"], math.radians(degrees), places=6)

    def test_curves_multiply_a_particles_own_scale_and_colour(self):
        gradient = [{"t": 0, "color": [255, 255, 255]}, {"t": 1, "color": [255, 0, 55]}]
        own = [module("ColorOverLifetime", gradient=gradient, multiply=True),
               module("ScaleOverLifetime", curve=line(1, 3), multiply=True),
               module("AlphaFadeOverLifetime", curve=line(1, 0), multiply=True)]
        # A colour that is read from the speed before a force keeps the modules from waiting for a record.
        each_step = [module("ColorOverSpeed", gradient=gradient, minSpeed=0, maxSpeed=1), module("Drag", drag=0)]
        for update in [own, each_step + own]:
            [record] = self.at(32, modules(burst(scale=[2, -3], tint=[200, 100, 51, 0.8]), update=update))
            self.assertEqual((record["scale"], record["radius"]), (4, -6))
            self.assertEqual([round(255 * record[part]) for part in ["r", "g", "b", "alpha"]],
                             [200, 100 * 127 // 255, 51 * 155 // 255, 204 * 127 // 255])

    def test_frames_play_over_a_life(self):
        four = [[0, 0, 1, 1]] * 4
        for cycles, first, expected in [(1, 0, [0, 1, 2, 3]), (1, 3, [3, 0, 1, 2]), (2, 0, [0, 2, 1, 3]),
                                        (0.5, 9, [9, 9, 1, 1])]:
            emitter = modules(burst(textureIndex=first), frames=four, frameCycles=cycles)
            self.assertEqual([self.at(step, emitter)[0]["frame"] for step in [1, 17, 40, 63]], expected)


def texel(x, y):
    """A frame of 16 by 12, with 4 by 6 texels that all differ at 2, 4."""
    return (60 * (x - 1), 40 * (y - 3), 90, 255) if 2 <= x < 6 and 4 <= y < 10 else (0, 0, 0, 0)


def packed(x, y, rotated=False):
    return {"frame": dict(x=x, y=y, w=4, h=6), "rotated": rotated, "trimmed": True,
            "spriteSourceSize": dict(x=2, y=4, w=4, h=6), "sourceSize": dict(w=16, h=12)}


class AtlasFiles(SpriteTest):
    def setUp(self):
        super().setUp()
        self.write("art/upright.png", image(8, lambda x, y: texel(x + 1, y + 2)))
        # Clockwise, the left column becomes the top row.
        self.write("art/turned.png", image(6, lambda x, y: texel(2 + y, 9 - x), height=4))
        self.write("art/one.json", {"frames": {"spark10": packed(1, 2), "other0": packed(0, 0)},
                                    "meta": {"image": "upright.png", "related_multi_packs": ["two.json"]}})
        self.write("art/two.json", {"frames": [{"filename": "spark2.png"} | packed(0, 0, rotated=True)],
                                    "meta": {"image": "turned.png"}})

    def test_trimmed_and_rotated_frames_draw_as_the_whole_image(self):
        whole = data_uri(image(16, texel, height=12))
        for fields in [{}, {"rotation": 90}, {"rotation": -90, "scale": [-1, 1], "position": [3, -5]}]:
            expected = self.drawn(modules(burst(**fields), texture=whole))
            self.assertEqual(len({expected[at:at + 3] for at in range(0, len(expected), 3)}), 25)
            for index in [0, 1]:
                emitter = modules(burst(textureIndex=index, **fields), frames="art/one.json", animation="spark")
                self.assertEqual(self.drawn(emitter), expected, (fields, index))

    def test_frames_on_several_pages_go_by_name(self):
        pages = [{"image": f"{red}.png", "frames": [{"filename": name, "frame": dict(x=0, y=0, w=2, h=2)}]}
                 for name, red in [("a10", 30), ("a2", 20), ("a1", 10)]]
        self.write("phaser.json", {"textures": pages})
        for red in [10, 20, 30]:
            self.write(f"{red}.png", image(2, lambda x, y: (red, 0, 0, 255)))
        for index, red in enumerate([10, 20, 30]):
            self.assertEqual(max(self.drawn(modules(burst(textureIndex=index), frames="phaser.json"))), red)

    def test_an_animation_is_the_one_that_the_atlas_lists_or_else_goes_by_name(self):
        self.write("row.png", image(4, lambda x, y: (x + 1, 0, 0, 255), height=1))
        names = ["run (10).png", "run (9).png", "run2-1.png", "run1.5-0"]
        frames = {name: {"frame": dict(x=x, y=0, w=1, h=1)} for x, name in enumerate(names)}
        for listed, meta, reds in [({}, {}, [2, 1]), ({"run": [names[3], names[0], names[3]]}, {}, [4, 1, 4]),
                                   ({}, {"frameTags": [{"name": "run", "from": 1, "to": 2}]}, [2, 3])]:
            self.write("row.json", {"frames": frames, "animations": listed,
                                    "meta": {"image": "C:\\art\\row.png", "scale": "0.25"} | meta})
            # One past the last is the first.
            for index, red in enumerate([*reds, reds[0]]):
                drawn = self.drawn(modules(burst(textureIndex=index), frames="row.json", animation="run"))
                self.assertEqual([level for level in drawn if level], [red] * 16)

    def test_our_own_atlas_and_sheet_give_the_same_sprites(self):
        campfire, flags = FIXTURES / "effects/campfire.json", ["--size", 32, "--frames", 6, "--fit", 99, "--loop"]
        self.run_tool("atlas", campfire, FIXTURES / "effects/explosion.json", "-o", "fx", "--page", 40, *flags)
        self.run_tool("step", campfire, "--sheet", "fire.png", *flags)
        for index in [0, 5]:
            expected = self.drawn(modules(burst(textureIndex=index), texture="fire.png", frames="fire.sheet.json"))
            self.assertGreater(max(expected), 100)
            self.assertEqual(self.drawn(modules(burst(textureIndex=index), frames="fx-0.json", animation="campfire")),
                             expected)

    def test_bundles_and_exports_need_no_atlas_file(self):
        expected = self.drawn(modules(burst(), frames="art/one.json", animation="spark"))
        self.assertEqual({found["code"] for found in self.diagnostics("verify", "a.json", status=0)}, {"not-for-stock"})
        self.run_tool("pack", "a.json", "--depfile", "a.d")
        self.assertIn(b"two.json", self.read("a.d"))
        self.run_tool("export", "a.json", "--mode", "embed")
        self.run_tool("optimize", "a.json", "-o", "small.nebula")
        self.run_tool("migrate", "a.json", "--in-place")
        self.assertEqual(self.read_json("a.json")["emitters"][0]["frames"], "art/one.json")
        (self.dir / "art").rename(self.dir / "gone")
        self.run_tool("unpack", "a.nebula", "-o", "edit", "--editable")
        for path in ["a.nebula", "a.embed.json", "small.nebula", "edit/system.json"]:
            self.assertEqual(self.picture(path), expected, path)

    def test_what_is_no_atlas_is_refused_and_not_shown(self):
        self.write("fx/secret.json", '{"key": "hunter2" oops}')
        self.write("fx/other.json", {"key": "hunter2"})
        self.write("fx/.env", "hunter2")
        self.write("fx/pageless.json", {"frames": {"a": packed(0, 0)}, "meta": {"image": "absent.png"}})
        for path, code in [("secret.json", "bad-frame"), ("other.json", "bad-frame"), (".env", "bad-frame"),
                           ("pageless.json", "asset-missing"), ("../art/one.json", "asset-outside")]:
            self.write("fx/a.json", {"emitters": [modules(burst(), frames=path)]})
            found = self.assert_refused(code, "pack", "fx/a.json")
            self.assertEqual(found["pointer"], "/emitters/0/frames")
            self.assertNotIn("hunter2", json.dumps(found))
        self.write("a.json", {"emitters": [modules(burst(), frames="art/one.json", animation="spar")]})
        self.assert_refused("bad-frame", "step", "a.json", says='no animation "spar"')
        self.run_tool("atlas", FIXTURES / "effects/campfire.json", "-o", "pm", "--size", 8, "--alpha", "premultiplied")
        self.write("a.json", {"emitters": [modules(burst(), frames="pm-0.json")]})
        self.assert_refused("bad-frame", "step", "a.json", says="premultiplied")

    def test_a_stale_image_is_one_fault(self):
        self.write("art/upright.png", image(2, texel))
        self.write("a.json", {"emitters": [modules(burst(), frames="art/one.json")]})
        self.assertIn("spark10", self.assert_refused("bad-frame", "step", "a.json", says="is 2x2")["fix"])
