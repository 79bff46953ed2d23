"""The rules of docs/architecture.md."""
import json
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
          "libnebula/kinds", "libnebula/raster", "libnebula/runtime", "libnebula/bake", "libnebula/atlas",
          "libnebula/check", "libnebula/inspect", "libnebula/optimize", "libbundle", "libhost", "libgpu", "apps"]
LIBRARIES = ["include", "libnebula", "migrations", "libbundle", "libhost", "libgpu"]
PLUMBING = ["apps/cli/", "apps/wasm/"]
KINDS = sorted(path.name for path in (ROOT / "libnebula/kinds").iterdir() if path.is_dir())
# The libraries of others that portable code may include. Any other header with a dot is the system's.
PORTABLE_HEADERS = (r"(CLI|fast_float|fmt|hwy|nebula|nlohmann|spdlog|vorbis|webp)/.+|openssl/sha\.h|"
                    r"(gif_lib|jerror|jpeglib|libdeflate|miniaudio|mpg123|opusfile|png|sleef|sndfile|stb_image|"
                    r"stb_rect_pack|wgpu|zip)\.h")
# Standard headers that reach outside the process.
OUTSIDE_HEADERS = {"fstream", "iostream", "thread", "csignal"}
SYSTEM_CALLS = (r"(f?open(at)?|[lf]?stat)(64)?|f?read|f?write|m(un)?map(64)?|madvise|dl(open|sym)|getenv|isatty|glob|"
                r"posix_spawnp?|fork|signal|sigaction|sched_\w+|pthread_create|_ZN3tbb\w+|_ZNK?St\w*basic_filebuf\w+|"
                r"_ZNSt10filesystem(7__cxx11)?\d+(status|symlink_status|equivalent|file_size|\w*canonical|absolute|"
                r"\w*directory_iterator|current_path|read_symlink|is_empty|create_\w+|remove|rename)\w+")
# CLI11 and spdlog compile their own system calls into the one file that includes each.
WITH_INLINED_LIBRARIES = ("/cli/command_line.cpp.o", "/cli/console.cpp.o")
ZIP = r"zip_\w+|unz\w+|mz_\w+|archive_read\w+|inflate\w*|libdeflate_\w*decompress\w*"
NETWORK_CLOCK_OR_CHANCE = r"curl_\w+|socket|connect|getaddrinfo|time|clock_gettime|\w+_clock3nowEv|s?rand(om)?"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def symbols_matching(pattern, archives):
    names = output_of("nm", "--format=just-symbols", *archives).split()
    return {name for name in names if re.fullmatch(pattern, name)}


def sources_compiled_in(file):
    """The file itself, or what a unit of cmake/Unity.cmake includes."""
    is_unit = Path(file).parent.name == "Unity"
    return map(Path, re.findall(r'#include "(.+)"', Path(file).read_text()) if is_unit else [file])


def objects_of(*folders):
    """What the build compiles from these folders. A build folder may also hold leftovers."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    objects = [Path(entry["directory"], re.search(r" -o (\S+)", entry["command"])[1]) for entry in commands
               if any(source.is_relative_to(ROOT / folder)
                      for source in sources_compiled_in(entry["file"]) for folder in folders)]
    assert objects, f"nothing is built from {folders}"
    return objects


def layer_of(path):
    return next(index for index, layer in enumerate(LAYERS) if path.startswith(layer + "/"))


def sources_in(*folders):
    """The C++ files below each folder, by their path in the repository."""
    found = {}
    for folder in folders:
        paths = [path for path in (ROOT / folder).rglob("*.[ch]pp") if "node_modules" not in path.parts]
        assert paths, f"{folder} has no sources"
        found |= {str(path.relative_to(ROOT)): path.read_text() for path in paths}
    return found


def our_includes(text):
    """Without the public headers, which anything may include."""
    return re.findall(r'#include "(?!nebula/)(.+)"', text)


def literals_in(text):
    tokens = re.findall(r"""//.*|'(?:\\.|[^'\\\n])'|"((?:\\.|[^"\\\n])*)\"""", text)
    return [token for token in tokens if token]


def kind_folder_of(path):
    return next((kind for kind in KINDS if path.startswith(f"libnebula/kinds/{kind}/")), None)


class Layers(unittest.TestCase):
    def test_libnebula_has_no_zip_network_clock_or_global_random_code(self):
        runtime = objects_of("libnebula", "migrations")
        self.assertEqual(symbols_matching(f"{ZIP}|{NETWORK_CLOCK_OR_CHANCE}", runtime), set())
        self.assertIn("zip_fread", symbols_matching(ZIP, objects_of("libbundle")))

    def test_a_program_with_all_of_libnebula_loads_no_zip_library(self):
        self.assertNotRegex(output_of("ldd", BUILD / "tests/whole-runtime"), r"libzip|libcurl")
        # zlib comes with libpng, and nothing of ours may ask for it.
        self.assertNotIn("libz.", output_of("readelf", "--dynamic", BUILD / "tests/whole-runtime"))
        self.assertIn("libzip", output_of("ldd", BUILD / "bin/nebula-unpack"))

    def test_no_tool_loads_libcurl_libsndfile_or_wgpu_at_its_start(self):
        tools = list(BUILD.glob("bin/nebula-*"))
        self.assertGreater(len(tools), 5)
        for tool in tools:
            self.assertNotRegex(output_of("ldd", tool), "libcurl|libsndfile|libwgpu|libvulkan", tool.name)

    def test_the_converters_load_no_image_decoder(self):
        decoders = "libjpeg|libpng|libwebp"
        for tool in ["export", "migrate", "pack", "unpack"]:
            self.assertNotRegex(output_of("ldd", BUILD / f"bin/nebula-{tool}"), decoders, tool)
        self.assertRegex(output_of("ldd", BUILD / "bin/nebula-step"), decoders)

    def test_only_nebula_step_has_gpu_code(self):
        programs = [*BUILD.glob("bin/nebula-*"), BUILD / "tests/whole-runtime"]
        self.assertEqual([path.name for path in programs if symbols_matching(r"_ZN6nebula3gpu\w+", [path])],
                         ["nebula-step"])

    def test_includes_point_one_way(self):
        for name, text in sources_in(*LAYERS).items():
            for included in our_includes(text):
                self.assertLessEqual(layer_of(included), layer_of(name), f"{name} includes {included}")

    def test_a_tool_includes_only_the_api_and_the_command_line(self):
        for name, text in sources_in("apps").items():
            own = "/".join(name.split("/")[:2]) + "/"
            plumbing = ("libnebula/core/", "libnebula/contracts/", "libhost/") if own in PLUMBING else ()
            for included in our_includes(text):
                self.assertTrue(included.startswith((own, "apps/cli/", *plumbing)), f"{name} includes {included}")

    def test_no_two_types_have_one_name(self):
        # The linker would take the inline functions of one for those of the other, and say nothing.
        homes = {}
        for name, text in sources_in("include", *LAYERS).items():
            shared = re.sub(r"(?ms)^namespace \{.*?^\}  // namespace$", "", text)
            for space, body in re.findall(r"(?ms)^namespace ([\w:]+) \{(.*?)^\}  // namespace", shared):
                for kind in re.findall(r"(?m)^(?:class|struct|enum class) (\w+)(?: : [^;{]*)? \{", body):
                    self.assertEqual(homes.setdefault(f"{space}::{kind}", name), name, kind)
        self.assertIn("nebula::Effect", homes)

    def test_only_a_kind_sees_its_own_folder(self):
        self.assertLessEqual({"classic", "lempo", "modules"}, set(KINDS))
        for name, text in sources_in(*LAYERS).items():
            # libgpu runs modules emitters, and nothing else.
            own = "modules" if name.startswith("libgpu/") else kind_folder_of(name)
            for included in our_includes(text):
                is_listing = name == "libnebula/kinds/list.cpp" and included.endswith("/kind.hpp")
                if not is_listing:
                    self.assertIn(kind_folder_of(included), (None, own), f"{name} includes {included}")

    def test_nothing_outside_kinds_names_a_kind(self):
        naming = {name for name, text in sources_in(*LIBRARIES).items()
                  if set(KINDS) & set(literals_in(text))
                  and not name.startswith(("libnebula/kinds/", "libnebula/contracts/generated/"))}
        # It writes the emitter that holds a Lempo file, and asks nothing.
        self.assertEqual(naming, {"libnebula/document/lempo_file.cpp"})

    def test_only_libhost_includes_the_systems_headers(self):
        def outside_headers(text):
            return [header for header in re.findall(r"#include <(.+)>", text)
                    if header in OUTSIDE_HEADERS or ("." in header and not re.fullmatch(PORTABLE_HEADERS, header))]

        including = {name for name, text in sources_in(*LIBRARIES, "apps").items() if outside_headers(text)}
        self.assertEqual({name.split("/")[0] for name in including}, {"libhost"}, including)

    def test_only_libhost_calls_the_system(self):
        for folder in ["libnebula", "migrations", "libbundle", "libgpu", "apps"]:
            objects = [each for each in objects_of(folder) if not each.as_posix().endswith(WITH_INLINED_LIBRARIES)]
            self.assertEqual(symbols_matching(SYSTEM_CALLS, objects), set(), folder)
        in_host = " ".join(symbols_matching(SYSTEM_CALLS, objects_of("libhost")))
        for call in ["mmap", "dlopen", "tbb", "filesystem"]:
            self.assertIn(call, in_host)

    def test_no_library_spells_a_flag_or_a_command(self):
        def flags(text):
            spelling = r"(^|\s)(--[a-z]|-[jov]\b)|nebula-(export|inspect|migrate|optimize|pack|unpack|verify)"
            return [literal for literal in literals_in(text) if re.search(spelling, literal)]

        # The flags that this file spells are git's.
        sources = {name: text for name, text in sources_in(*LIBRARIES).items() if "/git_snapshot." not in name}
        self.assertEqual({name: flags(text) for name, text in sources.items() if flags(text)}, {})
        self.assertTrue(flags((ROOT / "apps/cli/flag_spellings.cpp").read_text()))

    def test_public_headers_stand_alone(self):
        for header in (ROOT / "include").rglob("*.hpp"):
            self.assertNotRegex(header.read_text(), r'#include ("(?!nebula/)|<\w+/)', header.name)
