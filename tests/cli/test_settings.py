"""Settings by glob, and the target that a project's packages give."""
import json

from pictures import Picture
from support import ToolTest, emitter, item

LIFE = item("Life", min=0.5)
# three.js before r152 shows #804020 as it is, and later ones encode it to sRGB.
UNENCODED, ENCODED = (128, 64, 32), (188, 137, 99)
ORANGE = {"emitters": [emitter([LIFE, item("Radius", width=40, height=40)],
                               [item("Color", colorA="#804020", colorB="#804020")], totalEmitTimes=1, rate={})]}
MISSPELT = {"emitters": [emitter([LIFE], [item("Alpha", alphaa=1)])]}


class ByGlob(ToolTest):
    def codes(self, name, *flags, status=0):
        return [found["code"] for found in self.diagnostics("verify", name, *flags, status=status)]

    def sheet(self, name, *flags):
        self.run_tool("step", name, "--sheet", "s.png", *flags)
        sheet = self.read_json("s.sheet.json")
        size = next(iter(sheet["frames"].values()))["sourceSize"]
        return len(sheet["frames"]), (size["w"], size["h"]), sheet["meta"]

    def test_the_last_section_that_matches_wins_and_the_rest_is_kept(self):
        self.write("nebula.config.json", {
            "budgets": {"peakParticles": 1},
            "effects": {"boss/**": {"budgets": {"peakParticles": 99}, "codes": {"key-ignored": "off"}},
                        "*.small.json": {"budgets": {"peakParticles": 2}}}})
        for name in ["a.json", "boss/deep/a.json", "boss/a.small.json"]:
            self.write(name, MISSPELT)
        self.assertEqual(self.codes("a.json", status=1), ["over-budget", "key-ignored"])
        self.assertEqual(self.codes("boss/deep/a.json"), [])
        self.assertEqual(self.codes("boss/a.small.json", status=1), ["over-budget"])

    def test_a_bake_takes_its_camera_span_and_size_and_a_flag_wins(self):
        self.write("fx/a.json", {"emitters": [emitter([LIFE])]})
        self.write("nebula.config.json", {"effects": {"fx/*": {
            "size": "32x16", "span": {"frames": 6, "fps": 12, "loop": True}, "camera": {"position": [0, 5, 60]}}}})
        frames, size, meta = self.sheet("fx/a.json")
        self.assertEqual((frames, size, meta["frameRate"], meta["loop"]), (6, (32, 16), 12, True))
        self.assertEqual(meta["camera"]["position"], [0, 5, 60])
        frames, size, meta = self.sheet("fx/a.json", "--size", "8x8", "--frames", 3, "--duration", 1, "--no-loop",
                                        "--camera", "0,0,9")
        self.assertEqual((frames, size, meta["frameRate"], meta["loop"]), (3, (8, 8), 3, False))
        self.assertEqual(meta["camera"]["position"], [0, 0, 9])

    def test_a_bake_takes_its_look(self):
        self.write("a.json", ORANGE)
        self.run_tool("step", "a.json", "--at", 5, "--png", "flag", "--look", "gpu")
        self.write("nebula.config.json", {"effects": {"a.json": {"look": "gpu"}}})
        self.run_tool("step", "a.json", "--at", 5, "--png", "config")
        self.run_tool("step", "a.json", "--at", 5, "--png", "sprite", "--look", "sprite")
        self.assertEqual(self.read("config/frame-00005.png"), self.read("flag/frame-00005.png"))
        self.assertNotEqual(self.read("sprite/frame-00005.png"), self.read("flag/frame-00005.png"))

    def test_a_bad_config_is_reported_once_at_its_line(self):
        for name in ["a.json", "b.json", "sub/c.json"]:
            self.write(name, ORANGE)
        self.write("nebula.config.json", {"effects": {"*": {"sise": 4}}})
        for command in [["verify", "."], ["pack", ".", "-o", "out"], ["step", "a.json"]]:
            messages = self.run_tool(*command, status=1).messages
            self.assertEqual(messages.count("[bad-config]"), 1, messages)
            self.assertRegex(messages, r'nebula.config.json:4:7: .*did you mean size')

    def test_a_bake_says_in_one_line_that_the_effect_has_findings(self):
        self.write("a.json", MISSPELT)
        [line] = self.run_tool("step", "a.json", "--sheet", "s.png").messages.splitlines()
        self.assertRegex(line, "has-findings.*alphaa")
        self.assertEqual(self.diagnostics("step", "a.json", status=0), [])
        self.write("nebula.config.json", {"codes": {"key-ignored": "off"}})
        self.assertEqual(self.run_tool("step", "a.json", "--sheet", "s.png").messages, "")


def npm_lock(**folders):
    return json.dumps({"lockfileVersion": 3, "packages": {
        folder: {"version": version} for folder, version in folders.items()}})


class AutomaticTarget(ToolTest):
    LOCKS = {
        "package-lock.json": [
            npm_lock(**{"node_modules/three": "0.150.1", "node_modules/three-nebula": "10.0.3",
                        "node_modules/other/node_modules/three": "0.185.1", "node_modules/@types/three": "0.185.0"}),
            '{"lockfileVersion": 1, "dependencies": {"three": {"version": "0.150.1"},'
            ' "three-nebula": {"version": "10.0.3"}}}'],
        "yarn.lock": [
            '# yarn lockfile v1\n\n"@types/three@*":\n  version "0.185.0"\n\nthree-nebula@^10.0.3:\n'
            '  version "10.0.3"\n'
            '  dependencies:\n    three "^0.185.0"\n\nthree@^0.185.0:\n  version "0.185.1"\n\n'
            'three@0.150.1, three@~0.150.0:\n  version "0.150.1"\n',
            '__metadata:\n  version: 8\n\n"three-nebula@npm:^10.0.3":\n  version: 10.0.3\n\n'
            '"three@npm:~0.150.0":\n  version: 0.150.1\n\n"three@npm:^0.185.0":\n  version: 0.185.1\n'],
        "pnpm-lock.yaml": [
            "lockfileVersion: '9.0'\n\nimporters:\n\n  .:\n    dependencies:\n      three:\n"
            "        specifier: ~0.150.0\n"
            "        version: 0.150.1\n      three-nebula:\n        specifier: ^10.0.3\n"
            "        version: 10.0.3(three@0.150.1)\n",
            "lockfileVersion: 5.4\n\ndependencies:\n  three: 0.150.1\n  three-nebula: 10.0.3_three@0.150.1\n"],
        "bun.lock": ['{"packages": {"three": ["three@0.150.1", "", {}], "three-nebula": ["three-nebula@10.0.3"],},}'],
    }

    def setUp(self):
        super().setUp()
        self.write("src/fx/a.json", ORANGE)
        self.write("package.json", {"dependencies": {"three": "~0.150.0", "three-nebula": "^10.0.3"}})

    def colour(self, *flags, name="src/fx/a.json"):
        self.run_tool("step", name, "--at", 5, "--png", "p", "--size", "8x8", *flags)
        return Picture(self.read("p/frame-00005.png")).pixel(4, 4)

    def install(self, three, three_nebula, folder="."):
        self.write(f"{folder}/node_modules/three/package.json", {"version": three})
        self.write(f"{folder}/node_modules/three-nebula/package.json", {"version": three_nebula})

    def test_each_kind_of_lock_file_gives_both_releases(self):
        self.write("damped.json", {"emitters": [emitter([LIFE], damping=0.5)]})
        for name, texts in self.LOCKS.items():
            for text in [*texts, "\ufeff" + texts[0].replace("\n", "\r\n")]:
                with self.subTest(text[:40]):
                    self.write(name, text)
                    self.assertEqual(self.colour("--target", "auto"), UNENCODED)
                    self.assertIn("three-nebula 10.0.3 ignores",
                                  self.run_tool("verify", "damped.json", "--target", "auto").messages)
            (self.dir / name).unlink()

    def test_what_is_installed_wins_over_the_lock_file(self):
        self.write("package-lock.json", self.LOCKS["package-lock.json"][0])
        self.install("0.185.1", "13.3.0")
        self.assertEqual(self.colour("--target", "auto"), ENCODED)

    def test_the_config_asks_for_it_and_a_flag_wins(self):
        self.install("0.150.1", "10.0.3")
        self.assertEqual(self.colour(), ENCODED)
        self.write("nebula.config.json", {"target": "auto"})
        self.assertEqual(self.colour(), UNENCODED)
        self.assertEqual(self.colour("--three", "r152"), ENCODED)
        self.assertEqual(self.colour("--target", "13.3.0"), ENCODED)

    def test_each_app_of_a_monorepo_has_its_own(self):
        self.write("apps/new/a.json", ORANGE)
        self.write("package-lock.json", npm_lock(**{
            "node_modules/three": "0.150.1", "node_modules/three-nebula": "10.0.3",
            "apps/new/node_modules/three": "0.185.1"}))
        self.write("apps/new/package.json", {})
        self.assertEqual(self.colour("--target", "auto", name="apps/new/a.json"), ENCODED)
        self.assertEqual(self.colour("--target", "auto"), UNENCODED)

    def test_a_release_that_cannot_be_told_is_one_error_and_never_a_guess(self):
        self.write("src/fx/b.json", ORANGE)
        for text, cause in [("{}", "no lock file that names it"), ("<<<<<<< HEAD", "cannot be read"),
                            (npm_lock(**{"node_modules/three-nebula": "github:me/fork"}), "no release of it")]:
            self.write("package-lock.json", text)
            messages = self.run_tool("verify", "src", "--target", "auto", status=1).messages
            self.assertEqual(messages.count("[target-unresolved]"), 1, messages)
            self.assertIn(cause, messages)

    def test_packing_needs_no_packages(self):
        self.write("nebula.config.json", {"target": "auto"})
        self.run_tool("pack", "src", "-o", "out")
