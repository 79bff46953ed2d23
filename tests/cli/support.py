"""What the tests of the tools share. Expected values here come from Python's own libraries."""
import base64
import hashlib
import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
BUILD = Path(os.environ.get("NEBULA_BUILD", ROOT / "build")).resolve()
# It is set when BUILD holds the npm package.
NATIVE_BUILD = Path(os.environ.get("NEBULA_NATIVE_BUILD", BUILD)).resolve()
IS_NATIVE = NATIVE_BUILD == BUILD
OUTSIDE = os.environ.get("NEBULA_OUTSIDE_DATA")
needs_outside_data = unittest.skipUnless(OUTSIDE, "NEBULA_OUTSIDE_DATA is not set")
RATE = {"particlesMin": 3, "particlesMax": 3, "perSecondMin": 0.05, "perSecondMax": 0.05}


def native_only(reason):
    return unittest.skipUnless(IS_NATIVE, reason)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width=2, height=2, colour=(255, 255, 255, 255), rows=None):
    rows = (b"\0" + bytes(colour) * width) * height if rows is None else rows
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
            + png_chunk(b"IDAT", zlib.compress(rows)) + png_chunk(b"IEND", b""))


RED, BLUE = png(colour=(255, 0, 0, 255)), png(colour=(0, 0, 255, 255))


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def ref(data):
    return {"$ref": "sha256:" + sha256(data)}


def data_uri(data, mime="image/png"):
    return f"data:{mime};base64,{base64.b64encode(data).decode()}"


def item(kind, **properties):
    return {"type": kind, "properties": properties}


def emitter(initializers=(), behaviours=(), **rest):
    return {"rate": RATE, "initializers": list(initializers), "behaviours": list(behaviours), **rest}


def effect(*textures):
    return {"emitters": [emitter([*(item("BodySprite", texture=texture) for texture in textures), item("Life")])]}


def textures_of(document):
    return [entry["properties"].get("texture") for entry in document["emitters"][0]["initializers"][:-1]]


class ToolTest(unittest.TestCase):
    """Runs tools in a folder of their own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name)

    def write(self, name, content):
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content, indent=2)
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.dir / name).read_bytes()

    def read_json(self, name):
        return json.loads(self.read(name))

    def files(self, folder="."):
        top = self.dir / folder
        return sorted(str(path.relative_to(top)) for path in top.rglob("*") if not path.is_dir())

    def run_tool(self, tool, *arguments, status=0, env=None, build=BUILD, **options):
        # A sanitizer must not be mistaken for a tool that exits 1.
        env = {**os.environ, "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99", **(env or {})}
        result = subprocess.run([build / "bin" / f"nebula-{tool}", *map(str, arguments)], cwd=self.dir,
                                capture_output=True, timeout=300, env=env, **options)
        result.messages = result.stderr.decode()
        self.assertIn(result.returncode, status if isinstance(status, list) else [status], result.messages)
        return result

    def diagnostics(self, tool, *arguments, status=1):
        report = json.loads(self.run_tool(tool, *arguments, "--json", status=status).stdout)
        return [found for file in report["files"] for found in file["diagnostics"]]

    def assert_refused(self, code, tool, *arguments, status=1, says=""):
        """The tool gives one diagnostic, and leaves the folder as it was."""
        before = sorted(self.dir.rglob("*"))
        # Verifying adds this note to whatever else it says of an effect that only Nebula plays.
        found = [entry for entry in self.diagnostics(tool, *arguments, status=status)
                 if (entry["code"], entry["severity"]) != ("not-for-stock", "info")]
        self.assertEqual([entry["code"] for entry in found], [code])
        self.assertIn(says, found[0]["message"])
        self.assertEqual(sorted(self.dir.rglob("*")), before)
        return found[0]
