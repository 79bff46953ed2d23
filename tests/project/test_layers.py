"""The rules of docs/architecture.md."""
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NEBULA_BUILD", ROOT / "build"))
# Each may include only itself and what stands before it.
LAYERS = ["libnebula/contracts", "libnebula/core", "migrations", "libnebula/assets", "libnebula/codecs",
          "libnebula/document", "libnebula/effect", "libnebula/sim", "libnebula/draw", "libnebula/audio",
          "libnebula/raster", "libnebula/runtime", "libnebula/bake", "libnebula/check", "libnebula/inspect",
          "libbundle", "libhost", "libgpu", "apps"]
ZIP = r"zip_\w+|unz\w+|mz_\w+|archive_read\w+|inflate\w*|libdeflate_\w*decompress\w*"
NETWORK_CLOCK_OR_CHANCE = r"curl_\w+|socket|connect|getaddrinfo|time|clock_gettime|\w+_clock3nowEv|s?rand(om)?"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def symbols_matching(pattern, archives):
    names = output_of("nm", "--format=just-symbols", *archives).split()
    return {name for name in names if re.fullmatch(pattern, name)}


def layer_of(path):
    return next(index for index, layer in enumerate(LAYERS) if path.startswith(layer + "/"))


class Layers(unittest.TestCase):
    def test_libnebula_has_no_zip_network_clock_or_global_random_code(self):
        runtime = [*BUILD.glob("libnebula/*/*.a"), *BUILD.glob("migrations/*.a")]
        self.assertGreater(len(runtime), 3)
        self.assertEqual(symbols_matching(f"{ZIP}|{NETWORK_CLOCK_OR_CHANCE}", runtime), set())
        self.assertIn("zip_fread", symbols_matching(ZIP, BUILD.glob("libbundle/*.a")))

    def test_a_program_with_all_of_libnebula_loads_no_zip_library(self):
        self.assertNotRegex(output_of("ldd", BUILD / "tests/whole-runtime"), r"libzip|libz\.|libcurl")
        self.assertIn("libzip", output_of("ldd", BUILD / "bin/nebula-unpack"))

    def test_no_tool_loads_libcurl_libsndfile_or_wgpu_at_its_start(self):
        tools = list(BUILD.glob("bin/nebula-*"))
        self.assertGreater(len(tools), 5)
        for tool in tools:
            self.assertNotRegex(output_of("ldd", tool), "libcurl|libsndfile|libwgpu|libvulkan", tool.name)

    def test_only_nebula_step_has_gpu_code(self):
        programs = [*BUILD.glob("bin/nebula-*"), BUILD / "tests/whole-runtime"]
        self.assertEqual([path.name for path in programs if symbols_matching(r"_ZN6nebula3gpu\w+", [path])],
                         ["nebula-step"])

    def test_includes_point_one_way(self):
        for layer in LAYERS:
            for source in (ROOT / layer).rglob("*.[ch]pp"):
                name = str(source.relative_to(ROOT))
                for included in re.findall(r'#include "(?!nebula/)(.+)"', source.read_text()):
                    self.assertLessEqual(layer_of(included), layer_of(name), f"{name} includes {included}")

    def test_public_headers_stand_alone(self):
        for header in (ROOT / "include").rglob("*.hpp"):
            self.assertNotRegex(header.read_text(), r'#include ("(?!nebula/)|<\w+/)', header.name)
