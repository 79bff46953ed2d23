"""--backend, with the real shaders on whichever adapter there is. The CPU path gives the expected values."""
import json
import os
import tempfile
from pathlib import Path

from kinds import burst, module, modules
from pictures import Picture
from support import BUILD, FIXTURES, ToolTest, emitter, item, native_only

# Drivers keep memory until the process ends.
DRIVER = {"ASAN_OPTIONS": "exitcode=99:detect_leaks=0"}
NO_DRIVER = {"VK_ICD_FILENAMES": "/nonexistent.json", "VK_DRIVER_FILES": "/nonexistent.json"}
HARDWARE, SOFTWARE = 2, 4
MOTION = ["x", "y", "vx", "vy", "rz"]
COLOUR = ["r", "g", "b", "alpha"]
SIZE = ["scale", "radius"]


def between(least, most):
    return module("Range", min=least, max=most)


def curve(*keys):
    return [{"t": t, "v": v} for t, v in keys]


def spray(rate=150, **fields):
    return module("RateSpawn", rate=rate, **{
        "lifetime": between(0.4, 1.9), "rotationSpeed": between(-90, 90), "tint": [9, 99, 199, 0.4], "scale": [2, 3],
        "position": module("CircleArea", centerX=3, centerY=-4, radius=60), "textureIndex": between(0, 4),
        "velocity": module("ConeDirection", directionAngle=1, halfAngle=3, minSpeed=5, maxSpeed=90)} | fields)


def on_death(target, count=1, **fields):
    return module("SpawnOnDeath", target=target, count=count, spawner=spray(**{"lifetime": between(0, 0.3)} | fields))


GRADIENT = [{"t": 0, "color": "navy"}, {"t": 0.37, "color": "orange"}, {"t": 1, "color": [255, 9, 0, 0.1]}]
UPDATES = [
    module("ApplyForce", ax=3, ay=40), module("Drag", drag=0.7), module("ColorOverLifetime", gradient=GRADIENT),
    module("ColorOverSpeed", gradient=GRADIENT, minSpeed=10, maxSpeed=70),
    module("ScaleOverLifetime", curve=curve((0, 0.5), (0.3, 2), (1, 0.25))),
    module("RotateOverLifetime", angularAcceleration=25),
    module("AlphaFadeOverLifetime", curve=curve((0, 1.2), (1, -0.1))),
    module("VelocityOverLifetime", curve=curve((0, 0.7), (0.3, 1.4), (0.301, 0.5), (0.9, 0))),
    module("AttractToPoint", x=10, y=0, strength=70, falloff=30),
    module("RepelFromPoint", x=-20, y=5, strength=90, radius=45),
    module("OrbitalForce", x=5, y=-7, angularSpeed=0.8),
    module("Turbulence", strength=60, frequency=0.05, timeScale=-3)]
# The scale curve's slope changes by 7.5 at its corner, and a table cuts a 1,020th of that.
SIZE_TOLERANCE = 7.5 / 1020
LARGE = modules(burst(100_000), capacity=100_000)


class BackendTest(ToolTest):
    def run_tool(self, *arguments, env=None, **options):
        return super().run_tool(*arguments, env=DRIVER | self.env | (env or {}), **options)

    def setUp(self):
        super().setUp()
        self.env = {}

    def effect(self, *emitters):
        return self.write("effect.json", {"version": 3, "emitters": list(emitters)})

    def report(self, path, backend, *arguments, **options):
        result = self.run_tool("step", path, "--backend", backend, "--json", *arguments, **options)
        return json.loads(result.stdout)["files"][0]


class WithoutAnAdapter(BackendTest):
    def setUp(self):
        super().setUp()
        self.env = NO_DRIVER

    def test_gpu_is_an_error(self):
        self.assert_refused("gpu-unavailable", "step", self.effect(modules(burst())), "--backend", "gpu",
                            "--dump", "out.jsonl", status=3)

    def test_gpu_refuses_what_cannot_run_there(self):
        trail = modules(burst(), renderers=[{"type": "trail"}])
        sound = modules(burst(), renderers=[{"type": "sound", "src": "a.wav"}])
        self.write("a.wav", (FIXTURES / "sounds/tone.wav").read_bytes())
        for emitters, flags, says in [([modules(burst()), emitter([item("Life")])], [], "emitter 1 is not"),
                                      ([trail], ["--png", "out"], "trail"), ([sound], ["--wav", "out.wav"], "sound")]:
            path = self.effect(*emitters)
            self.assert_refused("gpu-unsupported", "step", path, "--backend", "gpu", *flags, says=says)

    def test_auto_takes_the_cpu_and_says_why(self):
        feeder = modules(burst(1000), death=[on_death("a", 200)])
        for emitters, why in [([emitter([item("Life")])], "no emitter is of the kind"),
                              ([modules(spray(lifetime=2), capacity=10**6)], "about 303 particles, under 100000"),
                              ([LARGE], "no GPU part|no Vulkan adapter"),
                              ([feeder, modules(id="a", capacity=10**6)], "no GPU part|no Vulkan adapter")]:
            path = self.effect(*emitters)
            said, *summary = self.run_tool("step", path, "--backend", "auto", "--at", 2).stdout.decode().splitlines()
            self.assertRegex(said, f"^backend: cpu, because .*({why})")
            self.assertEqual(summary, self.run_tool("step", path, "--at", 2).stdout.decode().splitlines())

    def test_only_a_run_that_wants_the_gpu_loads_wgpu(self):
        path = self.effect(modules(burst()))
        for backend in ["cpu", "auto"]:
            loaded = self.run_tool("step", path, "--backend", backend, env={"LD_DEBUG": "files"})
            self.assertIn("libc.so", loaded.messages)
            self.assertNotRegex(loaded.messages, "libwgpu|libvulkan")


@native_only("the npm package has no GPU part")
class OnAnAdapter(BackendTest):
    missing = None

    def setUp(self):
        super().setUp()
        if OnAnAdapter.missing is None:
            OnAnAdapter.missing = ""
            try:
                self.report(self.effect(modules(burst())), "gpu", "--at", 0)
            except AssertionError:
                found = self.report(self.effect(modules(burst())), "gpu", "--at", 0, status=3)["diagnostics"][0]
                self.assertEqual(found["code"], "gpu-unavailable", found["message"])
                OnAnAdapter.missing = found["message"]
        if self.missing:
            (self.fail if "NEBULA_REQUIRE_GPU" in os.environ else self.skipTest)(self.missing)

    def spy(self, **settings):
        return {"LD_LIBRARY_PATH": str(BUILD / "tests/spy"),
                **{f"SPY_{key}": str(value) for key, value in settings.items()}}

    def work_of(self, path, *arguments):
        with tempfile.TemporaryDirectory() as folder:
            self.report(path, "gpu", *arguments, env=self.spy(REPORT=f"{folder}/work.json"))
            return json.loads(Path(folder, "work.json").read_text())

    def assert_same_summary(self, path, *arguments, dumps=False):
        cpu, gpu = (self.report(path, backend, *arguments, *["--dump", backend] * dumps) for backend in ["cpu", "gpu"])
        for key in ["emitters", "peak", "endless", "endStep", "diagnostics"]:
            self.assertEqual(gpu[key], cpu[key], key)
        for side in ["min", "max"]:
            for found, expected in zip(gpu["bounds"][side], cpu["bounds"][side]):
                self.assertAlmostEqual(found, expected, delta=max(1e-3, abs(expected) * 1e-6))
        return gpu

    def assert_follows_cpu(self, *emitters, at="0,1,2,45,150", flags=()):
        self.assert_same_summary(self.effect(*emitters), "--at", at, *flags, dumps=True)
        tolerances = dict.fromkeys(MOTION, 1e-3) | dict.fromkeys(COLOUR, 1.001 / 255)
        tolerances |= dict.fromkeys(SIZE, SIZE_TOLERANCE)
        cpu, gpu = ([json.loads(line) for line in self.read(name).splitlines()] for name in ["cpu", "gpu"])
        self.assertEqual([len(step["particles"]) for step in gpu], [len(step["particles"]) for step in cpu])
        for expected, found in zip(cpu, gpu):
            for field, ours, theirs in zip(expected["fields"], zip(*expected["particles"]), zip(*found["particles"])):
                if field in tolerances:
                    self.assertLessEqual(max(abs(a - b) for a, b in zip(ours, theirs)), tolerances[field], field)
                else:
                    self.assertEqual(theirs, ours, field)
        self.assertTrue(cpu[-1]["particles"])

    def test_every_module_follows_the_cpu(self):
        self.assertEqual(len({update["type"] for update in UPDATES}), 12)
        for update in UPDATES:
            with self.subTest(update["type"]):
                self.assert_follows_cpu(modules(spray(), update=[update]))

    def test_the_fields_that_exojs_lacks_follow_the_cpu(self):
        sprites = dict(frames=[[0, 0, 1, 1]] * 5, frameCycles=1.5, faceVelocity=True)
        grow = module("ScaleOverLifetime", curve=curve((0, 0.5), (1, 2)))
        by_age, by_speed, fade = (UPDATES[i] | {"multiply": True} for i in [2, 3, 6])
        for update in [[by_age, grow | {"multiply": True}], [by_speed, UPDATES[0], fade]]:
            self.assert_follows_cpu(modules(spray(duration=2), update=update, **sprites))

    def test_two_modules_of_every_type_work_together(self):
        others = {"ApplyForce": {"ax": -20}, "Drag": {"drag": 0.2}, "AttractToPoint": {"x": 400, "falloff": 0},
                  "RepelFromPoint": {"y": 400, "radius": 0}, "Turbulence": {"frequency": 0.02, "timeScale": 0.7},
                  "VelocityOverLifetime": {"curve": curve((0, 1), (1, 2))},
                  "ScaleOverLifetime": {"curve": curve((0.5, 4))}}
        first = [update | {"curve": curve((0, 1), (1, 0.4))} if update["type"] == "VelocityOverLifetime" else update
                 for update in UPDATES]
        second = [update | others.get(update["type"], {}) for update in first]
        self.assert_follows_cpu(modules(spray(), update=first + second))

    def test_turbulence_follows_the_cpu_far_out_and_late(self):
        noise = module("Turbulence", strength=60, frequency=0.05, timeScale=2000)
        self.assert_follows_cpu(modules(spray(), update=[noise]))

    def test_children_start_where_their_parents_died(self):
        falling = [UPDATES[0]]
        self.assert_follows_cpu(
            modules(id="before", update=falling, capacity=60, death=[on_death("last")]),
            modules(spray(), update=falling, death=[on_death("before", 3), on_death("last", 2)]),
            modules(spray(), burst(600, lifetime=0.5), update=falling, death=[on_death("before"), on_death("last")]),
            modules(spray(), id="last", update=falling), at="1,29,30,31,45,46,150")

    def test_a_full_emitter_an_empty_one_and_one_that_ends(self):
        pulses = module("BurstSpawn", schedule=[{"time": 0, "count": 9}, {"time": 1, "count": 0}], loop=True,
                        lifetime=0.5, velocity=[5, 6])
        self.assert_follows_cpu(modules(spray(), capacity=20), modules(pulses), modules(burst(2, lifetime=1e30)),
                                at="1,2,3,5,6,9", flags=["--dt", 0.25, "--seed", 5])
        ended = self.assert_same_summary(self.effect(modules(burst(5, lifetime=between(1, 2)))), "--at", 3)
        self.assertGreater(ended["endStep"], 60)

    def test_a_dispatch_of_several_rows_misses_no_particle(self):
        # Only the last particles, which are in the last row, reach the bounds.
        path = self.effect(modules(burst(140_000), burst(velocity=[60, 0]), burst(time=0.05, velocity=[0, 60]),
                                   capacity=200_000))
        self.assertGreater(min(self.assert_same_summary(path, "--at", 6)["bounds"]["max"][:2]), 3)

    def test_an_emitter_too_large_for_the_adapter_is_refused(self):
        path = self.effect(modules(burst(2_200_000), capacity=3_000_000))
        if "llvmpipe" not in self.report(path, "gpu", "--at", 0)["backend"]["adapter"]:
            self.skipTest("only llvmpipe is known to stop a buffer at 128 MiB")
        self.assert_refused("gpu-unsupported", "step", path, "--backend", "gpu", "--at", 1, says="2097152 particles")
        chosen = self.report(path, "auto", "--at", 0, env=self.spy(DEVICE_TYPE=HARDWARE))["backend"]
        self.assertEqual(chosen["name"], "cpu")
        self.assertIn("a capacity of 3000000 is more than", chosen["reason"])

    def test_positions_that_overflow_are_warned_of(self):
        path = self.effect(modules(burst(velocity=[1, 1]), update=[module("Drag", drag=1e9)]))
        self.assertIn("not-finite", [found["code"] for found in self.assert_same_summary(path)["diagnostics"]])

    def test_pictures_ribbons_and_loops_are_the_cpus(self):
        path = self.effect(modules(spray(), update=[UPDATES[0], UPDATES[2]], size=[4, 4]),
                           modules(spray(8), renderers=[{"type": "ribbon", "width": 3}]))
        for backend in ["cpu", "gpu"]:
            self.report(path, backend, "--png", backend, "--sheet", f"{backend}/loop.png", "--loop", "--frames", 4,
                        "--fps", 4, "--size", 64, "--ortho", 300, "--background", "black")
        for name in ["frame-00060.png", "loop.png"]:
            cpu, gpu = (b"".join(Picture(self.read(f"{backend}/{name}")).rows) for backend in ["cpu", "gpu"])
            self.assertGreater(sum(map(bool, cpu)), 500)
            self.assertLess(sum(abs(a - b) > 3 for a, b in zip(cpu, gpu, strict=True)), 20)

    def test_its_digest_is_labelled(self):
        path = self.effect(modules(burst()))
        self.assertRegex(self.run_tool("step", path, "--backend", "gpu").stdout.decode(),
                         r"(?s)^backend: gpu on .*\nGPU digest \(not portable\): \w{64}\n$")
        self.assertIs(self.report(path, "gpu")["backend"]["portable"], False)

    def work_in_100_steps(self, *spawners):
        path = self.effect(modules(*spawners, capacity=10**6))
        short, long = (self.work_of(path, "--dt", 0.0625, "--at", steps) for steps in [50, 150])
        return {key: long[key] - short[key] for key in ["dispatches", "bytes"]}

    def test_a_step_is_one_dispatch_and_sends_no_particles(self):
        for rate in [32, 32_000]:
            work = self.work_in_100_steps(burst(3000, lifetime=20), module("RateSpawn", rate=rate, lifetime=0.5))
            # The uniforms, and the order for one spawner's births. The one record reads no more than before.
            self.assertEqual(work, {"dispatches": 100, "bytes": 100 * (32 + 40)})

    def test_random_lifetimes_cost_a_census_whatever_the_particles(self):
        for count in [64, 64_000]:
            # Every particle lives for 10 steps, or for 11. The record is of a step in which there are none.
            pulses = module("BurstSpawn", schedule=[{"time": 0.5, "count": count}, {"time": 1.5625, "count": 0}],
                            loop=True, lifetime=between(0.6, 0.65))
            # Each of 4 pulses has one census, which clears 10 counts and reads them with the bounds.
            census = 10 * 4 + (20 + 10 * 4)
            self.assertEqual(self.work_in_100_steps(pulses),
                             {"dispatches": 4 * 11, "bytes": 4 * (11 * 32 + 40 + census)})

    def test_every_distribution_is_born_as_on_the_cpu(self):
        box = dict(minX=30, maxX=-50, minY=-5, maxY=15)
        shapes = [module("BoxArea", **box), module("BoxArea", **box, mode="edge"),
                  module("VectorRange", **box | {"maxX": 30}), module("LineSegment", x0=1, y0=2, x1=-90, y1=40),
                  module("CircleArea", centerX=-3, centerY=4, radius=70, mode="edge"),
                  module("ConeDirection", directionAngle=-40, halfAngle=0, minSpeed=-50, maxSpeed=9),
                  module("ConeDirection", directionAngle=2, halfAngle=9, minSpeed=80, maxSpeed=80)]
        spawners = [spray(position=shapes[i], velocity=shapes[i - 1], scale=shapes[i - 2], rotation=between(700, -9))
                    for i in range(len(shapes))]
        self.assert_follows_cpu(modules(*spawners, spray(scale=between(1, 3))), flags=["--seed", -7])

    def test_a_huge_axis_leaves_the_other_its_precision(self):
        tall = module("BoxArea", minX=2.0**100, maxX=2.0**100, minY=1, maxY=2)
        self.assert_follows_cpu(modules(burst(9, lifetime=9, position=tall, scale=[2.0**126, 1.5])), at="1")

    def test_lifetimes_and_frames_round_exactly_as_on_the_cpu(self):
        ranges = [(1.9, 0.4), (-1, 1), (0, 0.05), (0.3, 0.3 + 1e-7), (1e-9, 7000), (5, 1e12), (-1e5, 3e10)]
        spawners = [module("RateSpawn", rate=900, lifetime=between(*ends), textureIndex=between(*ends))
                    for ends in ranges]
        self.assert_follows_cpu(modules(*spawners, capacity=10**5), at="1,2,19,150")

    def test_deaths_far_apart_in_a_large_emitter_leave_the_right_particles(self):
        # Over 64 x 64 x 64 particles, so that every level of the tallies counts.
        disc = module("CircleArea", centerX=0, centerY=0, radius=100)
        crowd = burst(270_000, lifetime=between(0.02, 0.1), position=disc)
        late = burst(50, lifetime=9, position=disc)
        self.assert_follows_cpu(modules(crowd, late, capacity=300_000), at="8")

    def test_a_moved_and_thinned_emitter_follows_the_cpu(self):
        self.assert_follows_cpu(modules(spray()), flags=["--move", "circle", "--density", 0.7])

    def test_auto_takes_hardware_and_not_a_software_driver(self):
        path = self.effect(LARGE, emitter([item("Life")]))
        chosen = self.report(path, "auto", "--at", 2, env=self.spy(DEVICE_TYPE=HARDWARE))
        self.assertEqual((chosen["backend"]["name"], chosen["backend"]["software"]), ("gpu", False))
        self.assertIn("about 100000 particles", chosen["backend"]["reason"])
        refused = self.report(path, "auto", "--at", 2, env=self.spy(DEVICE_TYPE=SOFTWARE))
        self.assertRegex(refused["backend"]["reason"], "is a software driver$")
        self.assertEqual((refused["backend"]["name"], refused["emitters"]), ("cpu", chosen["emitters"]))

    def test_a_lost_device_is_an_error_and_nothing_is_written(self):
        path = self.effect(modules(burst(50, lifetime=1, velocity=[9, 9]), size=[4, 4]))
        for outputs in [["--dump", "out/dump.jsonl"], ["--sheet", "out/sheet.png", "--size", 16, "--frames", 4]]:
            arguments = [*outputs, *["--at", "5,20"] * (outputs[0] == "--dump")]
            last = self.work_of(path, *arguments)["submissions"]
            for file in (self.dir / "out").iterdir():
                file.unlink()
            for loss in [1, last // 4, last]:
                with self.subTest(outputs[0], loss=loss):
                    self.env = self.spy(LOSE_AT=loss)
                    self.assert_refused("gpu-failed", "step", path, "--backend", "gpu", *arguments, status=3)
            self.env = {}
