"""An output appears whole or not at all, and never replaces an input."""
import os
import resource
import signal

from support import BLUE, NATIVE_BUILD, RED, ToolTest, data_uri, effect, native_only, sha256


def fault(kind, after=0):
    return {"LD_PRELOAD": str(NATIVE_BUILD / "tests/libwrite_fault.so"), "NEBULA_FAULT": kind,
            "NEBULA_FAULT_AFTER": str(after), "ASAN_OPTIONS": "exitcode=99:verify_asan_link_order=0"}


class Outputs(ToolTest):
    def snapshot(self):
        return {name: self.read(name) for name in self.files() if not name.endswith(".tmp")}

    def test_a_full_disk_or_a_kill_leaves_the_old_output_and_the_input(self):
        self.write("a.json", effect(data_uri(RED), data_uri(BLUE)))
        self.run_tool("pack", "a.json")
        self.write("old.nebula", "old")
        self.write("old/system.json", "old")
        before = self.snapshot()
        for command in [["pack", "a.json", "-o", "old.nebula"], ["unpack", "a.nebula", "-o", "old"],
                        ["migrate", "a.json", "--in-place", "--refs"], ["migrate", "a.json", "--in-place"]]:
            for after in [0, 100, 400]:
                with self.subTest(command=command, after=after):
                    names = sorted(self.dir.rglob("*"))
                    result = self.run_tool(*command, env=fault("full", after), status=3)
                    self.assertIn("No space left", result.messages)
                    self.assertEqual(sorted(self.dir.rglob("*")), names)
                    self.run_tool(*command, env=fault("kill", after), status=-signal.SIGKILL)
                    self.assertEqual(self.snapshot(), before)

    def test_a_read_only_input_is_not_replaced(self):
        self.write("a.json", effect(data_uri(RED))).chmod(0o444)
        before = self.snapshot()
        self.assert_refused("cannot-write", "migrate", "a.json", "--in-place", "--refs", status=3, says="read-only")
        self.assertEqual(self.snapshot(), before)

    def test_a_file_size_limit_is_a_write_error(self):
        self.write("a.json", effect(data_uri(RED)))
        self.run_tool("pack", "a.json", status=3, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
        self.assertEqual(self.files(), ["a.json"])

    @native_only("Node.js opens the null device for a closed stream")
    def test_a_closed_standard_stream_fails_where_it_is_used_and_nowhere_else(self):
        self.write("a.json", effect(data_uri(RED)))
        result = self.run_tool("pack", "-", "-o", "a.nebula", status=3, preexec_fn=lambda: os.close(0))
        self.assertIn("Bad file descriptor", result.messages)
        result = self.run_tool("pack", "a.json", "-o", "-", status=3, preexec_fn=lambda: os.closerange(0, 2))
        self.assertIn("Bad file descriptor", result.messages)
        self.assertEqual(self.files(), ["a.json"])
        bundle = self.run_tool("pack", "a.json", "-o", "-").stdout
        self.run_tool("pack", "a.json", "--quiet", preexec_fn=lambda: os.closerange(0, 3))
        self.assertEqual(self.read("a.nebula"), bundle)

    def test_only_replacing_an_input_syncs_and_its_assets_come_first(self):
        def events(*command):
            lines = self.run_tool(*command, env=fault("trace")).messages.splitlines()
            return [line[1:] for line in lines if line.startswith("@")]

        self.write("a.json", effect(data_uri(RED)))
        self.assertEqual(events("pack", "a.json"), ["rename a.nebula"])
        self.assertEqual(events("migrate", "a.json", "--in-place", "--refs")[-6:],
                         ["sync", "sync", f"rename ./assets/{sha256(RED)}", "sync", "rename a.json", "sync"])

    def test_an_unchanged_output_is_not_touched(self):
        self.write("a.json", effect(data_uri(RED)))
        self.run_tool("pack", "a.json")
        os.utime(self.dir / "a.nebula", (1000, 1000))
        self.assertIn(b"unchanged", self.run_tool("pack", "a.json").stdout)
        self.assertEqual((self.dir / "a.nebula").stat().st_mtime, 1000)

    def test_an_output_never_replaces_an_input(self):
        self.write("fx/system.json", effect())
        self.write("fx/notes.txt", "")
        os.symlink("fx/system.json", self.dir / "link")
        for command in [["migrate", "fx/system.json", "-o", "./fx/../fx/system.json"], ["migrate", "fx", "-o", "fx"],
                        ["pack", "fx/system.json", "-o", "link"],
                        ["export", "fx/system.json", "--mode", "refs", "-o", "fx"]]:
            self.assert_refused("output-conflict", *command, status=2)

    def test_an_output_never_replaces_a_texture(self):
        self.write("dot.png", RED)
        self.write("a.json", effect("dot.png"))
        self.assert_refused("output-conflict", "pack", "a.json", "-o", "dot.png", status=2)

    def test_a_planted_link_is_not_written_through(self):
        victim = self.write("elsewhere/file", "mine")
        self.write("fx/a.json", effect(data_uri(RED)))
        (self.dir / "fx/assets").mkdir()
        os.symlink(victim, self.dir / f"fx/assets/{sha256(RED)}")
        self.run_tool("migrate", "fx/a.json", "--in-place", "--refs")
        self.assertEqual((victim.read_text(), self.read(f"fx/assets/{sha256(RED)}")), ("mine", RED))
