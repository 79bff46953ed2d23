"""The tools and a plugin under Windows's own Node.js, in wine. The native tools give the expected values."""
import json
import os
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

from loopback import Server, reply
from support import BLUE, BUILD, FIXTURES, NATIVE_BUILD, RED, ToolTest, data_uri, effect, sha256

NODE = Path(os.environ["NEBULA_EMSCRIPTEN"], "windows-node/node.exe")
PACKAGE = (BUILD / "installed/node_modules/nebula-particles").resolve()
NEBULA = f"Z:{PACKAGE}/dist/bin/nebula.cjs"
NAME = "mes effets/été 火.json"
# A stream that wine takes over from Linux is not one that Windows would give, so a parent in wine makes the pipes.
WITH_PIPES = """
    const input = fs.readFileSync('../streams/0');
    const { stdout, stderr, status } = child_process.spawnSync(process.execPath, process.argv.slice(1), { input });
    for (const [name, content] of Object.entries({ 1: stdout, 2: stderr, status: String(status) }))
        fs.writeFileSync('../streams/' + name, content);"""


class Windows(ToolTest):
    """The test's folder is the drive D:, and the package is on Z:."""

    @classmethod
    def setUpClass(cls):
        prefix = tempfile.TemporaryDirectory()
        cls.addClassCleanup(prefix.cleanup)
        cls.drives = Path(prefix.name, "dosdevices")
        direct = {name: value for name, value in os.environ.items()
                  if not name.lower().endswith("_proxy") and name != "SSL_CERT_FILE"}
        cls.env = {**direct, "WINEPREFIX": prefix.name, "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
                   "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], env=cls.env)
        quiet = {"env": cls.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
        subprocess.run(["wineserver", "--persistent"], **quiet)
        subprocess.run(["wine", "winecfg", "-v", "win10"], **quiet)

    def setUp(self):
        super().setUp()
        self.mount("d:", self.dir)
        self.write("project/package.json", {})

    def mount(self, name, folder):
        link = self.drives / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(folder)

    def node(self, *words, status=0, feed=b""):
        self.write("streams/0", feed)
        subprocess.run(["wine", NODE, "-e", WITH_PIPES, "--", *map(str, words)], cwd=self.dir / "project", env=self.env,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=300)
        result = SimpleNamespace(stdout=self.read("streams/1"), messages=self.read("streams/2").decode())
        self.assertEqual(int(self.read("streams/status")), status, result.messages)
        return result

    def nebula(self, *words, **options):
        return self.node(NEBULA, *words, **options)

    def save(self, name, content):
        """As an editor on Windows does."""
        return self.write(f"project/{name}", json.dumps(content, indent=2).replace("\n", "\r\n").encode("utf-8-sig"))

    def native_bundle(self, path):
        return self.run_tool("pack", path, "-o", "-", build=NATIVE_BUILD).stdout

    def test_this_is_windows(self):
        self.assertEqual(self.node("-p", "process.platform + ' ' + process.cwd()").stdout, b"win32 D:\\project\n")

    def test_each_way_to_write_a_path(self):
        self.write("project/mes effets/img/étoile.png", RED)
        expected = self.native_bundle(self.save(NAME, effect("img\\étoile.png")))
        self.mount("unc/server/share", self.dir)
        below = NAME.replace("/", "\\")
        for path in [NAME, below, f".\\{below}", f"..\\project\\{below}", f"D:\\project\\{below}", f"d:/project/{NAME}",
                     f"\\project\\{below}", f"\\\\?\\D:\\project\\{below}", f"\\\\server\\share\\project\\{below}",
                     "MES EFFETS\\*.json", f"Z:{self.dir}/project/{NAME}"]:
            with self.subTest(path):
                self.assertEqual(self.nebula("pack", path, "-o", "-").stdout, expected)

    def test_a_folder_is_packed_to_another_drive_and_packed_again_over_it(self):
        self.mount("e:", self.write("other/kept", "").parent)
        for colour in [RED, BLUE]:
            source = self.save(NAME, effect(data_uri(colour)))
            self.save("b.json", effect())
            self.nebula("pack", "D:\\project\\", "-o", "E:\\paquets é\\")
            self.assertEqual(self.files("other"), ["kept", "paquets é/b.nebula", "paquets é/mes effets/été 火.nebula"])
            self.assertEqual(self.read("other/paquets é/mes effets/été 火.nebula"), self.native_bundle(source))

    def test_a_path_past_260_characters(self):
        deep = "/".join(["folder-" * 7] * 7)
        source = self.save(f"{deep}/a.json", effect(data_uri(RED)))
        self.nebula("pack", f"{deep}/a.json", "-o", f"{deep}/a.nebula")
        self.assertEqual(self.read(f"project/{deep}/a.nebula"), self.native_bundle(source))

    def test_migrating_in_place_keeps_the_line_ends(self):
        ours, theirs = self.save("a.json", effect(data_uri(RED))), self.save("native/a.json", effect(data_uri(RED)))
        self.nebula("migrate", "a.json", "--in-place", "--refs")
        self.run_tool("migrate", theirs, "--in-place", "--refs", build=NATIVE_BUILD)
        self.assertEqual(ours.read_bytes(), theirs.read_bytes())
        self.assertEqual((b"\n" in ours.read_bytes().replace(b"\r\n", b""), self.read(f"project/assets/{sha256(RED)}")),
                         (False, RED))

    def test_replacing_several_files_or_refusing_a_read_only_one_leaves_no_temporary_file(self):
        for texture in [RED, BLUE]:
            source = self.save("a.json", effect(data_uri(texture)))
            self.write("project/a.nebula", self.native_bundle(source))
            self.nebula("unpack", "a.nebula", "-o", "out")
        self.assertIn(sha256(BLUE), self.read("project/out/manifest.json").decode())
        source.chmod(0o444)
        self.assertIn("read-only", self.nebula("migrate", "a.json", "--in-place", "--refs", status=3).messages)
        self.assertEqual([name for name in self.files("project") if name.endswith(".tmp")], [])

    def test_pipes_carry_bytes_unchanged(self):
        source = self.save("a.json", effect(data_uri(RED + b"\r\n\n\x1a")))
        packed = self.nebula("pack", "-", "-o", "-", feed=source.read_bytes()).stdout
        self.assertEqual(packed, self.native_bundle(source))

    def test_an_effect_reads_nothing_outside_its_folder(self):
        self.write("secret.png", RED)
        for path in ["..\\secret.png", "D:\\secret.png", "D:/secret.png", "x/D:/secret.png",
                     "D:secret.png", "D:..\\secret.png"]:
            with self.subTest(path):
                self.save("a.json", effect(path))
                self.assertRegex(self.nebula("pack", "a.json", status=1).messages, r"error\[asset-(outside|missing)\]")

    def test_an_effect_does_not_make_windows_ask_a_server(self):
        spy = self.write("spy.cjs", """
            const fs = require('fs');
            const watched = real =>
                Object.assign((path, ...rest) => (console.log(String(path)), real(path, ...rest)), real);
            for (const name of ['statSync', 'lstatSync', 'openSync']) fs[name] = watched(fs[name]);""")
        for path in ["\\\\server\\share\\dot.png", "UNC:/server/share/dot.png", "x/UNC%3a/server/share/dot.png"]:
            with self.subTest(path):
                self.save("a.json", effect(path))
                asked = self.node("--require", f"Z:{spy}", NEBULA, "pack", "a.json", status=1)
                self.assertIn(b"a.json", asked.stdout)
                self.assertNotRegex(asked.stdout, rb"(?m)^[/\\]{2}")

    def test_reports_spell_paths_as_windows_does(self):
        self.write("project/art/dot.png", RED)
        self.save("nebula.config.json", {"assetRoots": ["art"]})
        self.save("fx/a.json", effect("dot.png"))
        self.nebula("pack", "D:\\project\\fx\\a.json", "--depfile", "a.d")
        self.assertRegex(self.read("project/a.d").decode(), r"(?s)\sD\\:/project/fx/a\.json.*\sart/dot\.png")
        self.save("fx/b.json", effect("gone.png"))
        said = self.nebula("pack", "fx\\b.json", status=1).messages
        self.save("nebula.config.json", {"target": "auto"})
        said += self.nebula("verify", "fx", status=1).messages
        self.save("nebula.config.json", {"codes": 1})
        said += self.nebula("verify", "fx", status=1).messages + self.nebula("pack", "fx\\a.json", status=1).messages
        for name in ["art", "package.json", "nebula.config.json"]:
            self.assertIn(f"D:/project/{name}", said)
        self.assertNotIn("/D:", said + self.read("project/a.d").decode())

    def test_a_baseline_and_goldens_are_those_of_any_system(self):
        self.save("fx/sub/a.json", {**effect(data_uri(RED)), "misspelt": 1, "preParticle": 3})
        flags = ["--baseline", "baseline.json", "--golden", "goldens"]
        self.nebula("verify", "D:\\project\\fx", *flags, "--update-baseline", "--update")
        self.assertEqual(list(self.read_json("project/baseline.json")["effects"]), ["fx/sub/a.json"])
        self.run_tool("verify", "project/fx", "--strict", "--baseline", "project/baseline.json", "--golden",
                      "project/goldens", build=NATIVE_BUILD)

    def test_a_bake_on_threads_and_a_fetch(self):
        flags = [FIXTURES / "effects/explosion.json", "--size", "64x64", "-j", 2, "--sheet"]
        self.nebula("step", f"Z:{flags[0]}", *flags[1:], "out\\a.png")
        self.run_tool("step", *flags, "a.png", build=NATIVE_BUILD)
        self.assertEqual(self.read("project/out/a.png"), self.read("a.png"))

        server = Server()
        self.addCleanup(server.stop)
        self.save("a.json", effect(server.serve("/dot.png", reply(RED))))
        fetched = self.nebula("pack", "a.json", "--allow-network", "--cache-dir", "D:\\cache", "-o", "-").stdout
        self.assertEqual(fetched, self.native_bundle(self.write("b.json", effect(data_uri(RED)))))
        self.assertTrue(self.files("cache"))

    def test_init(self):
        self.nebula("init", "--new", "src\\fx\\sparks")
        self.assertEqual(self.read_json("project/src/fx/sparks.json")["$schema"],
                         "../../node_modules/nebula-particles/dist/effect.schema.json")
        self.nebula("init")
        self.assertIn("nebula.baseline.json", self.files("project"))

    def test_a_plugin(self):
        """webpack is the one bundler with no native code."""
        self.write("project/art/dot.png", RED)
        self.save("nebula.config.json", {"assetRoots": ["art"]})
        self.save(NAME, effect("dot.png"))
        self.write("project/main.js", f"import fire from './{NAME}?nebula'; console.log(fire);")
        self.write("project/build.cjs", f"""
            const installed = require('module').createRequire('Z:{PACKAGE}');
            const plugins = [installed('nebula-particles/webpack')()];
            installed('webpack')({{ mode: 'none', entry: './main.js', plugins }}, (error, stats) => {{
              const {{ errors, fileDependencies }} = stats.compilation;
              console.log(JSON.stringify([...errors.map(String), ...fileDependencies]));
            }});""")
        watched = json.loads(self.node("build.cjs").stdout)
        self.assertLessEqual({"D:\\project\\art\\dot.png", "D:\\project\\nebula.config.json"}, set(watched), watched)
        self.assertEqual([path.read_bytes() for path in self.dir.glob("project/dist/*.png")], [RED])
