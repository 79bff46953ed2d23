"""The sound renderer, measured in the samples that nebula-step --wav writes."""
import array
import cmath
import io
import json
import math
import struct
import wave

from support import FIXTURES, ToolTest, data_uri, emitter, item, sha256
from test_lempo import lempo, steady

HZ = 48000
DT = 0.01
STEP = 480
MIDDLE = math.sqrt(0.5)
TONES = {kind: (FIXTURES / f"sounds/tone.{kind}").read_bytes() for kind in ["wav", "ogg", "flac", "mp3"]}


def wav(*channels, rate=HZ):
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((len(channels), 2, rate, 0, "NONE", ""))
        out.writeframes(array.array("h", [round(x * 32768) for frame in zip(*channels) for x in frame]).tobytes())
    return file.getvalue()


def flat(seconds=0.005, level=0.5):
    """Its level in the mix counts the voices."""
    return wav([level] * round(seconds * HZ))


def sine(hertz, rate=HZ, seconds=0.3):
    return [0.5 * math.sin(2 * math.pi * hertz * i / rate) for i in range(round(seconds * rate))]


def sound(source=None, **options):
    return {"type": "sound", "src": data_uri(source or flat(), "audio/wav"), **options}


def between(least, most):
    return {"type": "Range", "min": least, "max": most}


def stock(*sounds, count=1, every=None, at=(0, 0, 0), life=0.5, behaviours=(), **rest):
    """One burst in step 1, or one in each `every` steps."""
    gap = ((every or 1) - 0.5) * DT
    rate = {"particlesMin": count, "particlesMax": count, "perSecondMin": gap, "perSecondMax": gap}
    return emitter([item("Life", min=life, max=life)], behaviours, rate=rate, position=dict(zip("xyz", at)),
                   renderers=[{"type": "sprite"}, *sounds], **({} if every else {"totalEmitTimes": 1}), **rest)


def modules(*sounds, update=(), **spawn):
    burst = {"type": "BurstSpawn", "schedule": [{"time": 0.095, "count": 1}], **spawn}
    return {"kind": "modules", "spawn": [burst], "update": list(update), "renderers": list(sounds)}


def onsets(samples):
    return [i for i, x in enumerate(samples) if x and not (i and samples[i - 1])]


def level_at(samples, hertz):
    turns = (x * cmath.exp(-2j * math.pi * hertz * i / HZ) for i, x in enumerate(samples))
    return 2 * abs(sum(turns)) / len(samples)


def pitch(samples):
    rises = [i + a / (a - b) for i, (a, b) in enumerate(zip(samples, samples[1:])) if a < 0 <= b]
    return HZ * (len(rises) - 1) / (rises[-1] - rises[0])


class SoundTest(ToolTest):
    def mix(self, *emitters, flags=(), start=0, seconds=0.5, camera=("--camera", "0,0,100")):
        """Returns the left side."""
        self.write("a.json", {"emitters": emitters})
        timing = ["--start", start, "--duration", seconds, "--fps", 50] if seconds else []
        result = self.run_tool("step", "a.json", "--dt", DT, "--wav", "a.wav", "--json", *timing, *camera, *flags)
        self.report = json.loads(result.stdout)["files"][0]
        self.codes = [found["code"] for found in self.report["diagnostics"]]
        with wave.open(str(self.dir / "a.wav")) as file:
            self.assertEqual(file.getparams()[:3], (2, 2, HZ))
            samples = [x / 32768 for x in array.array("h", file.readframes(file.getnframes()))]
        self.left, self.right = samples[::2], samples[1::2]
        return self.left

    def assert_levels(self, left, right):
        self.assertAlmostEqual(max(self.left), left, delta=1e-3)
        self.assertAlmostEqual(max(self.right), right, delta=1e-3)


class Onsets(SoundTest):
    def test_each_birth_sounds_at_its_step(self):
        left = self.mix(stock(sound(volume=0.5), every=10))
        self.assertEqual((len(left), onsets(left)), (HZ // 2, [STEP * step for step in (10, 20, 30, 40)]))
        self.assert_levels(0.25 * MIDDLE, 0.25 * MIDDLE)
        self.assertEqual((self.codes, self.report["flipbook"]["sound"]["voices"]), ([], 4))

    def test_it_begins_with_the_first_frame_that_shows_the_particle(self):
        left = self.mix(stock(sound(), every=10), flags=["--raw", "a.raw", "--size", "16x16"], start=0.04)
        raw = self.read("a.raw")
        shown = [any(raw[at:at + 1024:4]) for at in range(0, len(raw), 1024)]
        self.assertEqual((onsets(left)[0], len(left)), (shown.index(True) * HZ // 50, len(shown) * HZ // 50))

    def test_every_kind_of_emitter_sounds(self):
        self.assertEqual(onsets(self.mix(modules(sound()))), [10 * STEP])
        self.assertEqual(onsets(self.mix({"kind": "lempo", "effect": lempo(), "renderers": [sound()]})), [STEP])
        child = stock(sound(), trigger="death")
        self.assertEqual(onsets(self.mix(stock(life=0.195, children=[child]))), [20 * STEP])

    def test_seeking_is_silent(self):
        self.assertEqual(onsets(self.mix(stock(sound(flat(1))), start=0.1)), [])
        self.assertEqual(self.codes, ["nothing-audible"])

    def test_a_particle_that_no_frame_shows_sounds(self):
        self.assertEqual(onsets(self.mix(stock(sound(), life=0.001), seconds=None, camera=())), [0])

    def test_a_tail_that_outlasts_the_effect_is_reported(self):
        self.mix(stock(sound(flat(1.95))), seconds=None)
        self.assertEqual(self.codes, ["sound-cut-short"])
        self.assertIn("--duration 2 ", self.report["diagnostics"][0]["fix"])


class Limits(SoundTest):
    def test_500_sparks_in_one_step_never_pass_the_most_voices(self):
        self.mix(stock(sound(flat(0.1, 0.01), maxVoices=7), count=500, every=3))
        self.assert_levels(0.07 * MIDDLE, 0.07 * MIDDLE)

    def test_the_newest_is_dropped(self):
        left = self.mix(stock(sound(flat(0.15), maxVoices=1), every=10))
        self.assertEqual((onsets(left), sum(map(bool, left))), ([10 * STEP, 30 * STEP], 30 * STEP))

    def test_instances_share_the_limits(self):
        for options, voices in [({"maxVoices": 3}, 3), ({"cooldownMs": 1}, 1)]:
            self.mix(stock(count=20, children=[stock(sound(flat(level=0.1), **options))]))
            self.assert_levels(voices * 0.1 * MIDDLE, voices * 0.1 * MIDDLE)

    def test_cooldown(self):
        left = self.mix(stock(sound(cooldownMs=120), every=2))
        self.assertEqual(onsets(left), [STEP * step for step in (2, 14, 26, 38)])

    def test_probability(self):
        self.mix(stock(sound(flat(level=1 / 1024), probability=0.25, maxVoices=1000), count=1000))
        self.assertAlmostEqual(max(self.left) * 1024 / MIDDLE, 250, delta=45)

    def test_clipping_is_reported_and_does_not_wrap(self):
        left = self.mix(stock(sound(), count=4))
        self.assertEqual((self.codes, min(left), max(left)), (["sound-clipped"], 0, 32767 / 32768))


class Pitch(SoundTest):
    def test_detune_and_any_rate(self):
        for rate, cents in [(48000, 1200), (8000, 0), (44100, -700), (96000, 0)]:
            heard = self.mix(stock(sound(wav(sine(1000, rate), rate=rate), detuneCents=cents)))[960:5760]
            hertz = 1000 * 2 ** (cents / 1200)
            self.assertAlmostEqual(pitch(heard), hertz, delta=0.1)
            self.assertAlmostEqual(level_at(heard, hertz), 0.5 * MIDDLE, delta=0.002)

    def test_what_is_too_high_does_not_fold_back(self):
        self.assertLess(max(self.mix(stock(sound(wav(sine(18000)), detuneCents=1200)))[960:5760]), 0.001)

    def test_a_range_gives_each_voice_its_own_pitch(self):
        left = self.mix(stock(sound(wav(sine(1000, seconds=0.02)), detuneCents=between(-200, 200)), every=5),
                        seconds=2)
        cents = [1200 * math.log2(pitch(left[at + 100:at + 700]) / 1000) for at in range(2400, 96000, 2400)]
        self.assertTrue(-201 < min(cents) < -120 and 120 < max(cents) < 201, cents)

    def test_a_start_offset_skips_into_the_sound(self):
        left = self.mix(stock(sound(wav([0] * 4800 + [0.5] * 480), startOffsetMs=60)))
        self.assertEqual(onsets(left), [STEP + 1920])


class Level(SoundTest):
    def test_gain_from_the_looks_in_the_first_frame(self):
        looks = [item("Alpha", alphaA=0.5, alphaB=0.5), item("Scale", scaleA=0.25, scaleB=0.25)]
        for source, gain in [("none", 1), ("alpha", 0.5), ("scale", 0.25)]:
            heard = sound(gainFrom=source)
            for one in [stock(heard, behaviours=looks), modules(heard, tint=[9, 9, 9, 0.5], scale=0.25)]:
                self.assertAlmostEqual(max(self.mix(one)), 0.5 * gain * MIDDLE, delta=0.002)
        faint = {"kind": "lempo", "effect": lempo(states=steady(opacity=51)), "renderers": [sound(gainFrom="alpha")]}
        self.assertAlmostEqual(max(self.mix(faint)), 0.1 * MIDDLE, delta=0.002)

    def test_distance(self):
        for options, gain in [({}, 1 / 4), ({"refDistance": 200}, 1 / 2), ({"rolloff": 0}, 1)]:
            self.mix(stock(sound(**options), at=(0, 0, -300)))
            self.assert_levels(0.5 * gain * MIDDLE, 0.5 * gain * MIDDLE)

    def test_panning_follows_the_picture(self):
        halfway = stock(sound(rolloff=0), at=(50 * math.tan(math.radians(25)), 0, 0))
        near, far = 0.5 * math.cos(math.pi / 8), 0.5 * math.sin(math.pi / 8)
        self.mix(halfway)
        self.assert_levels(far, near)
        self.mix(halfway, camera=["--camera=0,0,-100"])
        self.assert_levels(near, far)
        self.mix(modules(sound(rolloff=0), position=[-64, 30]))
        self.assert_levels(near, far)

    def test_the_automatic_camera_is_that_of_the_frames(self):
        both = stock(sound(), at=(500, 0, 0)), stock(at=(600, 0, 0))
        self.mix(*both, camera=(), flags=["--raw", "a.raw"])
        self.assertGreater(max(self.left), 2 * max(self.right))
        with_frames = self.left
        self.assertEqual(self.mix(*both, camera=self.report["flipbook"]["camera"].split()), with_frames)
        self.assertEqual(self.mix(*both, camera=()), with_frames)

    def test_channels(self):
        self.mix(stock(sound(wav([0.5] * 99, [0.25] * 99))))
        self.assert_levels(0.5, 0.25)
        self.mix(stock(sound(wav([0.6] * 99, [0.3] * 99, [0] * 99))))
        self.assert_levels(0.3 * MIDDLE, 0.3 * MIDDLE)


class Loops(SoundTest):
    def test_a_loop_is_a_stretch_of_the_endless_sound(self):
        hum = stock(sound(wav(sine(433)), volume=0.3), every=10)
        looped = self.mix(hum, flags=["--loop"], start=1.05)
        endless = self.mix(hum, seconds=1.6)[105 * STEP:155 * STEP]
        self.assertGreater(max(looped[:STEP]), 0.01)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(looped, endless)), 1 / 32768)

    def test_the_most_voices_hold_across_the_seam(self):
        for seconds in [0.13, 0.37, 0.7, 2]:
            self.mix(stock(sound(flat(seconds, 0.1), maxVoices=3), every=3), flags=["--loop"], start=1)
            self.assert_levels(0.3 * MIDDLE, 0.3 * MIDDLE)


class Sameness(SoundTest):
    def test_jitter_is_seeded_and_leaves_the_particles_alone(self):
        document = json.loads((FIXTURES / "effects/explosion.json").read_text())
        self.write("plain.json", document)
        for one in document["emitters"]:
            one["renderers"] = [{"type": "sprite"}, sound(TONES["wav"], volume=0.02, probability=0.5, gainFrom="alpha",
                                                          detuneCents=between(-99, 99), startOffsetMs=between(0, 9))]
        self.write("a.json", document)

        def run(name, *flags):
            self.run_tool("step", name, "--dump", "dump", "--raw", "raw", "--size", "32x32", "--wav", "a.wav", *flags)
            return [sha256(self.read(output)) for output in ["dump", "raw", "a.wav"]]
        first = run("a.json", "-j", 1)
        self.assertEqual(run("a.json", "-j", 4), first)
        self.assertEqual([a == b for a, b in zip(run("plain.json"), first)], [True, True, False])
        self.assertNotEqual(run("a.json", "--seed", 2)[2], first[2])


class Files(SoundTest):
    def playing(self, name):
        return stock(sound() | {"src": name})

    def test_each_format_plays_the_same_from_every_form(self):
        for kind, data in TONES.items():
            self.write(f"tone.{kind}", data)
            heard = self.mix(self.playing(f"tone.{kind}"))[4800:9600]
            self.assertAlmostEqual(pitch(heard), 1000, delta=1)
            self.assertAlmostEqual(level_at(heard, 1000), 0.5 * MIDDLE, delta=0.02)
            self.assertAlmostEqual(next(i for i, x in enumerate(self.left) if x > 0.1), STEP, delta=24)
            self.run_tool("pack", "a.json", "-o", "a.nebula")
            self.run_tool("verify", "a.nebula", "--strict")
            self.run_tool("unpack", "a.nebula", "-o", f"{kind}/unpacked")
            self.run_tool("export", "a.nebula", "--mode", "refs", "-o", f"{kind}/refs")
            self.run_tool("export", "a.nebula", "--mode", "embed", "-o", "embed.json")
            mime = "audio/" + kind.replace("mp3", "mpeg")
            self.assertEqual(self.read_json("embed.json")["emitters"][0]["renderers"][1]["src"], data_uri(data, mime))
            for folder in ["unpacked", "refs"]:
                self.assertEqual(self.read(f"{kind}/{folder}/assets/{sha256(data)}"), data)
            copies = [path for path in (self.dir / kind).glob("*/*.json") if path.name != "manifest.json"]
            self.assertEqual(len(copies), 2)
            mixes = {self.run_tool("step", form, "--wav", "-").stdout
                     for form in ["a.json", "a.nebula", "embed.json", *copies]}
            self.assertEqual(len(mixes), 1)

    def assert_fault(self, code, source, says="sound", flags=()):
        self.write("a.json", {"emitters": [self.playing(source)]})
        for command in [("step", "a.json", "--wav", "a.wav"), ("verify", "a.json")]:
            found = self.assert_refused(code, *command, *flags, says=says)
            self.assertEqual(found["pointer"], "/emitters/0/renderers/1/src")

    def test_a_sound_that_is_cut_off_is_damaged(self):
        for kind, data in TONES.items():
            for size in [2, 13, 40, len(data) // 3, len(data) // 2, len(data) - 1]:
                with self.subTest(kind=kind, size=size):
                    self.assert_fault("sound-damaged", data_uri(data[:size]))

    def test_other_damage(self):
        for kind in ["ogg", "flac"]:
            self.assert_fault("sound-damaged", data_uri(TONES[kind][:-99] + b"scratch" + TONES[kind][-92:]))
        floats = struct.pack("<4sI8sIHHIIHH4sIf", b"RIFF", 40, b"WAVEfmt ", 16, 3, 1, HZ, 4 * HZ, 4, 32,
                             b"data", 4, math.nan)
        self.assert_fault("sound-damaged", data_uri(floats), says="NaN")
        self.assert_fault("sound-damaged", data_uri(wav([])), says="no samples")

    def test_decoded_size_is_limited(self):
        self.assert_fault("limit-exceeded", data_uri(TONES["ogg"]), flags=["--max-asset-bytes", 20000])

    def test_the_voices_of_a_long_mix_are_limited(self):
        self.write("a.json", {"emitters": [stock(sound(), every=1, life=0.05)]})
        self.assert_refused("limit-exceeded", "step", "a.json", "--wav", "a.wav", "--camera", "0,0,100",
                            "--duration", 20, "--max-particles", 500)

    def test_a_missing_sound_stops_only_what_a_missing_texture_would(self):
        self.assert_fault("asset-missing", "absent.ogg", says='the sound "absent.ogg"')
        self.assertEqual([found["severity"] for found in self.diagnostics("step", "a.json", status=0)], ["warning"])

    def test_bad_options(self):
        for name, value in [("volume", -1), ("probability", 2), ("maxVoices", 0), ("detuneCents", between(0, 1e9)),
                            ("startOffsetMs", -1), ("gainFrom", "mass"), ("panning", 2)]:
            self.write("a.json", {"emitters": [stock(sound(**{name: value}))]})
            self.assertIn(name, self.assert_refused("bad-value", "step", "a.json")["pointer"])
