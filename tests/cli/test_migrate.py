import json
import os

from support import FIXTURES, RED, ToolTest, data_uri, effect, ref, sha256, textures_of


class Migrate(ToolTest):
    def test_output_has_refs_and_says_so_once(self):
        self.write("in/a.json", effect(data_uri(RED)))
        self.write("in/b.json", effect(data_uri(RED)))
        result = self.run_tool("migrate", "in", "-o", "out")
        self.assertEqual(self.files("out"), ["a.json", f"assets/{sha256(RED)}", "b.json"])
        self.assertEqual(result.messages.count("\n"), 1)
        self.assertIn("--embed", result.messages)
        self.assertEqual(self.run_tool("migrate", "out", "-o", "again").messages, "")

    def test_embed_needs_no_other_file(self):
        self.write("dot.png", RED)
        self.write("a.json", effect("dot.png"))
        result = self.run_tool("migrate", "a.json", "-o", "-", "--embed")
        self.assertEqual(textures_of(json.loads(result.stdout)), [data_uri(RED)])
        self.assertEqual(self.files(), ["a.json", "dot.png"])

    def test_in_place_leaves_each_texture_as_written(self):
        written = [data_uri(RED, "image/wrong").rstrip("="), "./dot.png", "/absent.png", "https://example.test/a.png"]
        self.write("dot.png", RED)
        self.write("a.json", effect(*written))
        self.run_tool("migrate", "a.json", "--in-place")
        self.assertEqual(textures_of(self.read_json("a.json")), written)
        self.assertEqual(self.read_json("a.json")["version"], 3)
        self.assertEqual(self.files(), ["a.json", "dot.png"])

    def test_in_place_changes_textures_when_asked(self):
        self.write("a.json", effect(data_uri(RED)))
        self.run_tool("migrate", "a.json", "--in-place", "--refs")
        self.assertEqual(textures_of(self.read_json("a.json")), [ref(RED)])
        self.assertEqual(self.read(f"assets/{sha256(RED)}"), RED)
        self.run_tool("migrate", "a.json", "--in-place", "--embed")
        self.assertEqual(textures_of(self.read_json("a.json")), [data_uri(RED)])

    def test_in_place_keeps_the_style_the_mode_and_a_link(self):
        self.write("real.json", '{\r\n\t"emitters": []\r\n}\r\n').chmod(0o640)
        os.symlink("real.json", self.dir / "link.json")
        self.run_tool("migrate", "link.json", "--in-place")
        self.assertEqual(self.read("real.json"), b'{\r\n\t"version": 3,\r\n\t"emitters": []\r\n}\r\n')
        self.assertEqual((self.dir / "real.json").stat().st_mode & 0o777, 0o640)
        self.assertTrue((self.dir / "link.json").is_symlink())

    def test_in_place_leaves_a_current_file_alone(self):
        self.write("a.json", '{ "version": 3.0,   "emitters": [] }')
        self.run_tool("migrate", "a.json", "--in-place")
        self.assertEqual(self.read("a.json"), b'{ "version": 3.0,   "emitters": [] }')

    def test_in_place_refuses_what_it_would_damage(self):
        self.write("a.json", "export default {emitters: []}")
        self.assert_refused("cannot-rewrite", "migrate", "a.json", "--in-place", says="script")
        self.assertEqual(self.read("a.json"), b"export default {emitters: []}")

    def test_check_exits_4_for_an_old_file(self):
        self.write("a.json", effect(data_uri(RED)))
        self.assert_refused("outdated-version", "migrate", "a.json", "--check", status=4)

    def test_a_missing_texture_is_a_warning_and_stays(self):
        self.write("a.json", effect("img/absent.png", data_uri(RED)))
        found = self.diagnostics("migrate", "a.json", "-o", "b.json", status=0)
        self.assertEqual((found[0]["code"], found[0]["severity"]), ("asset-missing", "warning"))
        self.assertEqual(textures_of(self.read_json("b.json")), ["img/absent.png", ref(RED)])

    def test_a_module_keeps_its_wrapper_and_a_bundle_drops_it(self):
        self.run_tool("migrate", FIXTURES / "effects/spark-module.js", "-o", "a.json")
        saved = self.read_json("a.json")
        self.assertEqual(saved["headerState"], {"projectName": "C:\\Users\\USER\\effects\\spark"})
        first = saved["particleSystemState"]["emitters"][0]
        self.assertEqual([first["life"], first["rate"]["perSecondMin"], first["behaviours"][0]["properties"]],
                         [None, 0.01, {"colorA": 0xffaa00, "colorB": "#FF2000", "life": None}])
        self.run_tool("pack", "a.json")
        self.assertNotIn(b"USER", self.read("a.nebula"))
