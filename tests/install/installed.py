"""What the tests of installing share. They work in a temporary folder, outside the checkout."""
import base64
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NEBULA_BUILD", ROOT / "build")).resolve()
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
CMAKE = CACHE["CMAKE_COMMAND"]
CONSUMER = ROOT / "tests/install/consumer"
EFFECT = ROOT / "fixtures/effects/campfire.json"
DIGEST_AT_30 = re.search(r"^effects/campfire.json\t30\t(\w+)$", (ROOT / "fixtures/golden/digests.tsv").read_text(),
                         re.MULTILINE)[1]
TOOLS = sorted(f"nebula-{path.parent.name}" for path in ROOT.glob("apps/*/main.cpp") if path.parent.name != "native")
TOOLS_ONLY = ["CLI11", "spdlog", "GIF", "doctest"]


def without(*packages):
    """Options that hide packages from CMake, as on a machine that lacks them."""
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.dir = Path(folder.name).resolve()

    @classmethod
    def call(cls, *command, status=0, env=None, stdin=""):
        # A git hook's variables would point git at the checkout.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        result = subprocess.run(list(map(str, command)), cwd=cls.dir, env={**inherited, **(env or {})}, text=True,
                                input=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if result.returncode != status:
            raise AssertionError(f"{shlex.join(result.args)} exited {result.returncode}:\n{result.stdout}")
        return result.stdout

    @classmethod
    def configure(cls, build, *options, **keywords):
        return cls.call(CMAKE, "-S", CONSUMER, "-B", build, "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                        f"-DCMAKE_CXX_COMPILER={CACHE['CMAKE_CXX_COMPILER']}", *options, **keywords)

    def assert_program_plays(self, program):
        self.call(BUILD / "bin/nebula-pack", EFFECT, "-o", "campfire.nebula")
        self.assertEqual(self.call(program, "campfire.nebula"), DIGEST_AT_30 + "\n")
        # nebula::Error reaches the program's handler.
        (self.dir / "cut.nebula").write_bytes((self.dir / "campfire.nebula").read_bytes()[:100])
        self.assertIn("zip", self.call(program, "cut.nebula", status=1))

    def assert_plugin_plays(self, plugin):
        host = ("import ctypes, sys; play = ctypes.CDLL(sys.argv[1]).digest_after; play.restype = ctypes.c_char_p;"
                "print(play(open(sys.argv[2], 'rb').read(), 30).decode())")
        self.assertEqual(self.call(sys.executable, "-c", host, plugin, EFFECT), DIGEST_AT_30 + "\n")

    def assert_program_ships(self, program):
        """From an editor's export on its standard input, it makes what the tools make from the file."""
        image = (ROOT / "fixtures/images/palette.png").read_bytes()
        texture = {"texture": "data:image/png;base64," + base64.b64encode(image).decode()}
        emitter = {"rate": {"particlesMin": 2, "particlesMax": 2, "perSecondMin": 0.1, "perSecondMax": 0.1},
                   "initializers": [{"type": "BodySprite", "properties": texture},
                                    {"type": "Life", "properties": {"min": 0.5}}],
                   "behaviours": [{"type": "Force", "properties": {"fx": 0, "fy": 1, "fz": 0}}]}
        export = {"headerState": {"projectName": "sparks"}, "particleSystemState": {"emitters": [emitter]}}

        emitter["behaviours"].append({"type": "Nonsense", "properties": {}})
        text = json.dumps(export, indent=2)
        line = text[:text.index("Nonsense")].count("\n") + 1
        self.assertRegex(self.call(program, stdin=text, status=1), rf"(?m)^{line}:\d+ unknown-type: ")
        self.assertFalse((self.dir / "effect.nebula").exists())

        emitter["behaviours"].pop()
        (self.dir / "export.json").write_text(json.dumps(export))
        self.call(program, stdin=json.dumps(export))
        with zipfile.ZipFile(self.dir / "effect.nebula") as bundle:
            self.assertIsNone(bundle.testzip())
            self.assertEqual([bundle.read(name) for name in bundle.namelist() if name.startswith("assets/")], [image])
            packed = json.loads(bundle.read("system.json"))["emitters"][0]["initializers"][0]["properties"]
            self.assertEqual(packed["texture"], {"$ref": "sha256:" + hashlib.sha256(image).hexdigest()})
        self.assertEqual(len(json.loads((self.dir / "sheet.sheet.json").read_text())["frames"]), 16)

        self.call(BUILD / "bin/nebula-pack", "export.json", "-o", "tools/effect.nebula")
        self.call(BUILD / "bin/nebula-step", "export.json", "--sheet", "tools/sheet.png", "--size", 64, "--frames", 16)
        for name in ["effect.nebula", "sheet.png", "sheet.sheet.json"]:
            self.assertEqual((self.dir / name).read_bytes(), (self.dir / "tools" / name).read_bytes(), name)

    def assert_given_only(self, headers, build):
        """Nebula adds nothing to the program's compiler options but its public headers and the standard."""
        commands = json.loads((build / "compile_commands.json").read_text())
        command = next(entry["command"] for entry in commands if entry["file"] == str(CONSUMER / "main.cpp"))
        words = shlex.split(command)
        build_type = CACHE["CMAKE_CXX_FLAGS_RELEASE"].split() + CACHE["CMAKE_CXX_FLAGS"].split()
        options = [word.removeprefix("-I") for word in words[1:words.index("-o")]
                   if word not in ["-isystem", "-std=gnu++20", *build_type]]
        self.assertEqual(options, [str(headers)])
