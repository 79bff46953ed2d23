import json
import re
import subprocess
import tarfile
import unittest

from support import BUILD, NATIVE_BUILD, ROOT

[TARBALL] = NATIVE_BUILD.glob("nebula-particles-*.tgz")


class Tarball(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tarfile.open(TARBALL) as archive:
            cls.files = {member.name.removeprefix("package/"): archive.extractfile(member).read() for member in archive}
        cls.manifest = json.loads(cls.files["package.json"])

    def test_it_has_the_projects_version_and_nothing_to_build(self):
        self.assertIn(f"project(Nebula VERSION {self.manifest['version']} ", (ROOT / "CMakeLists.txt").read_text())
        self.assertEqual(set(self.manifest["scripts"]) & {"preinstall", "install", "postinstall", "prepare"}, set())
        self.assertEqual([name for name, content in self.files.items() if content.startswith(b"\x7fELF")], [])

    def test_each_entry_is_there_and_each_native_tool_has_a_command(self):
        entries = re.findall(r'"\./([^"]+\.\w+)"', json.dumps(list(self.manifest["exports"].values())))
        self.assertLessEqual({*entries, *self.manifest["bin"].values()}, set(self.files))
        native = {path.name for path in NATIVE_BUILD.glob("bin/nebula-*")}
        self.assertEqual(set(self.manifest["bin"]), {"nebula", *native})

    def test_it_has_the_licence_of_all_that_it_links(self):
        pinned = re.findall(r"_SOURCES=\((.*?)\)", (ROOT / "scripts/lib/emscripten.sh").read_text(), re.DOTALL)
        linked = {package.split("=")[0] for package in " ".join(pinned).split()} | {"emscripten", "musl", "libcxx"}
        licensed = {name.split("/")[2] for name, text in self.files.items()
                    if name.startswith("dist/licenses/") and re.search(rb"(?i)permission|permitted|licen[cs]e", text)}
        self.assertGreater(len(linked), 15)
        self.assertLessEqual(linked, licensed)
        self.assertEqual(self.files["dist/LICENSE"], (ROOT / "LICENSE").read_bytes())

    def test_it_holds_no_path_of_this_machine(self):
        for folder in [ROOT, ROOT.home() / ".cache"]:
            self.assertEqual([name for name, content in self.files.items() if bytes(folder) in content], [])

    def test_no_system_call_is_left_to_emscriptens_stubs(self):
        """With no file system of Emscripten's, such a call would do nothing, or stop the tool."""
        for script in [self.files["dist/converters.cjs"], self.files["dist/tools.cjs"]]:
            self.assertEqual(set(re.findall(rb"function (___syscall_\w+|_fd_\w+)", script)), set())
            self.assertIn(b"_host_open", script)

    def test_each_plugin_loads_as_a_module_and_through_require(self):
        for name in ["vite", "webpack", "rspack", "rollup", "esbuild", "next"]:
            script = f"""import('nebula-particles/{name}').then(module =>
                console.log(typeof module.default(), module.default === require('nebula-particles/{name}')))"""
            printed = subprocess.check_output(["node", "-e", script], cwd=BUILD / "installed", text=True)
            self.assertRegex(printed, "^(object|function) true", name)
