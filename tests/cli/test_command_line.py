import json
import os
import pty
import subprocess

from support import BUILD, RED, ToolTest, data_uri, effect

TOOLS = sorted(path.name.removeprefix("nebula-") for path in (BUILD / "bin").glob("nebula-*"))


class CommandLine(ToolTest):
    def setUp(self):
        super().setUp()
        self.assertGreaterEqual(len(TOOLS), 7)

    def test_every_tool_has_help_a_version_and_our_exit_codes(self):
        for tool in TOOLS:
            self.assertIn(f"Examples:\n  nebula-{tool} ", self.run_tool(tool, "--help").stdout.decode())
            self.assertRegex(self.run_tool(tool, "--version").stdout.decode(), rf"^nebula-{tool} \d+\.\d+\.\d+\n$")
            for arguments in [[], ["a.json", "--nonsense"], ["a.json", "-j", "0"], ["a.json", "--asset-root", "no"]]:
                self.assertEqual(self.run_tool(tool, *arguments, status=2).stdout, b"")
            self.run_tool(tool, "absent.json", *{"migrate": ["--check"], "atlas": ["-o", "fx"]}.get(tool, []), status=3)

    def test_flags_that_contradict_are_wrong_usage(self):
        self.write("a.json", effect())
        for command in ["migrate", "migrate --check --in-place", "migrate -o b --refs --embed", "export --mode zip",
                        "export --base-url /a", "export --mode refs -o -", "pack -o - --json", "pack - -o out"]:
            tool, *flags = command.split()
            self.run_tool(tool, "a.json", *flags, status=2)
        self.assertEqual(self.files(), ["a.json"])

    def test_tools_join_in_a_pipe(self):
        self.write("a.json", effect(data_uri(RED)))
        self.run_tool("pack", "a.json")
        piped = self.run_tool("pack", "-", "-o", "-", input=self.read("a.json")).stdout
        self.assertEqual(piped, self.read("a.nebula"))

    def test_a_folder_keeps_its_paths_and_passes_over_other_files(self):
        self.write("in/déjà vu/a.json", effect(data_uri(RED)))
        self.write("in/b.ts", "export const b: Effect = {emitters: []} as const")
        self.write("in/b.json", {"name": "not an effect", "version": 9})
        self.write("in/app.js", "import b from './b'; run(b.emitters)")
        self.write("in/node_modules/c.json", effect())
        self.write("out/keep.txt", "")
        result = self.run_tool("pack", "in", "-o", "out")
        self.assertEqual(self.files("out"), ["b.nebula", "déjà vu/a.nebula", "keep.txt"])
        self.assertRegex(result.stdout.decode(), r"^packed 2 effects: .* -> .*, 1 asset\n$")

    def test_one_bad_input_does_not_stop_the_others(self):
        self.write("in/a.json", '{"emitters": [')
        self.write("in/b.json", effect())
        self.assertIn("in/a.json:1:15: error[syntax]", self.run_tool("pack", "in", "-o", "out", status=1).messages)
        self.assertEqual(self.files("out"), ["b.nebula"])

    def test_two_inputs_on_one_output_are_an_error(self):
        for name in ["x/a.json", "y/a.json", "b.json"]:
            self.write(name, effect())
        found = self.diagnostics("pack", "x/a.json", "y/a.json", "b.json", "-o", "out", status=2)
        self.assertEqual([entry["code"] for entry in found], ["output-conflict"] * 2)
        self.assertEqual(self.files("out"), ["b.nebula"])

    def test_a_second_run_does_not_take_its_own_results_for_inputs(self):
        self.write("fx/a.json", effect())
        for _ in range(2):
            self.run_tool("pack", "fx", "-o", "fx")
        self.assertEqual(self.files(), ["fx/a.json", "fx/a.nebula"])
        self.run_tool("migrate", "fx", "-o", "out")
        self.assertEqual(self.files("out"), ["a.json"])

    def test_a_different_effect_with_the_name_of_a_result_is_never_replaced(self):
        self.write("a.json", effect())
        mine = self.write("a.embed.json", effect(data_uri(RED))).read_bytes()
        self.run_tool("export", ".", "--mode", "embed", status=2)
        self.assertEqual(self.read("a.embed.json"), mine)

    def test_a_search_reports_a_broken_effect(self):
        self.write("in/good.json", effect())
        for text in ["<<<<<<< HEAD\n" + json.dumps(effect()), "const fx = {emitters: []}", '{"headerState": {"a']:
            self.write("in/broken.json", text)
            self.assertIn("in/broken.json:1:", self.run_tool("verify", "in", status=1).messages)

    def test_a_refs_export_is_one_input_and_keeps_an_unpacked_bundle_valid(self):
        self.write("a.json", effect(data_uri(RED)))
        self.run_tool("export", "a.json", "--mode", "refs")
        self.run_tool("pack", "a")
        self.run_tool("unpack", "a.nebula")
        self.write("a.json", effect())
        self.run_tool("export", "a.json", "--mode", "refs")
        self.run_tool("verify", "a", "--strict")
        self.write("a/other.json", effect())
        self.assert_refused("input-hidden", "verify", "a", "--strict", says="other.json")

    def test_an_extension_that_misleads_gets_a_warning(self):
        self.write("a.json", effect())
        self.assertIn("b.js will hold JSON", self.run_tool("migrate", "a.json", "-o", "b.js").messages)

    def test_a_folder_with_no_effect_is_an_error(self):
        self.write("in/package.json", {})
        self.assert_refused("not-an-effect", "verify", "in")

    def test_a_message_shows_the_place_and_no_control_characters(self):
        self.write("a.json", '{"emitters": [],\r\n  "é\\u001b": 1, "é\\u001b": 2}')
        self.assertEqual(self.run_tool("verify", "a.json", status=1).messages.splitlines()[:4], [
            'a.json:2:17: error[duplicate-key]: the key "é\ufffd" appears twice',
            '  |   "é\\u001b": 1, "é\\u001b": 2}',
            '  |                 ^',
            '  at /é\ufffd'])

    def test_quiet_prints_nothing_and_json_prints_only_json(self):
        self.write("a.json", effect(""))
        result = self.run_tool("pack", "a.json", "-q")
        self.assertEqual(result.stdout + result.stderr, b"")
        result = self.run_tool("pack", "a.json", "--json")
        self.assertEqual((json.loads(result.stdout)["files"][0]["output"], result.stderr), ("a.nebula", b""))

    def on_terminal(self, tool, *arguments, **env):
        ours, theirs = pty.openpty()
        subprocess.run([BUILD / f"bin/nebula-{tool}", *arguments], cwd=self.dir, stderr=theirs, stdout=theirs,
                       env={"TERM": "xterm", **env}, check=True)
        text = os.read(ours, 1 << 16)
        os.close(ours)
        os.close(theirs)
        return text

    def test_a_terminal_gets_progress_and_colour_unless_told_not_to(self):
        self.write("a.json", effect(""))
        self.write("b.json", effect())
        self.assertIn(b"of 2 files", self.on_terminal("verify", "."))
        self.assertIn(b"\x1b[1;33m", self.on_terminal("verify", "."))
        self.assertNotIn(b"\x1b[1", self.on_terminal("verify", ".", NO_COLOR="1"))
        self.assertNotRegex(self.run_tool("verify", ".").messages, "[\r\x1b]")

    def test_progress_is_wiped_before_any_other_line(self):
        self.write("fx/a.json", effect(data_uri(RED)))
        self.write("fx/b.json", effect(data_uri(RED)))
        text = self.on_terminal("optimize", "fx", "-o", "out")
        self.assertIn(b"3 of 3 textures and effects", text)
        self.assertIn(b"\r\x1b[Kall textures: ", text)
