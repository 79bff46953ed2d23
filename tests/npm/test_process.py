"""What a program gets from its system, and Node.js must be asked for."""
import os
import signal
import subprocess
import time
from pathlib import Path

from support import BUILD, FIXTURES, RED, ToolTest, data_uri, effect, emitter, item

CAMPFIRE = FIXTURES / "effects/campfire.json"
NEBULA = BUILD / "bin/nebula"


class Process(ToolTest):
    def start(self, *words, **options):
        child = subprocess.Popen([NEBULA, *map(str, words)], cwd=self.dir, stderr=subprocess.PIPE, **options)
        self.addCleanup(child.__exit__, None, None, None)
        self.addCleanup(child.kill)
        return child

    def wait_until(self, holds, child):
        while not holds():
            self.assertIsNone(child.poll(), "it ended too soon")
            time.sleep(0.01)

    def test_ctrl_c_stops_a_bake_and_leaves_the_old_file_alone(self):
        self.write("a.webp", "old")
        child = self.start("step", CAMPFIRE, "--anim", "a.webp", "--frames", 5000, "--camera", "0,0,100")
        self.wait_until(lambda: len(self.files()) > 1, child)
        child.send_signal(signal.SIGINT)
        self.assertEqual((child.wait(60), child.stderr.read()), (-signal.SIGINT, b""))
        self.assertEqual((self.files(), self.read("a.webp")), (["a.webp"], b"old"))

    def test_ctrl_c_stops_a_wait_for_input(self):
        # It may come inside a read or between two, so one try proves little.
        for _ in range(60):
            child = self.start("pack", "-", "-o", "a.nebula", stdin=subprocess.PIPE)
            child.stdin.write(b" " * 1_000_000)
            child.stdin.flush()
            child.send_signal(signal.SIGINT)
            self.assertEqual((child.wait(60), child.stderr.read(), self.files()), (-signal.SIGINT, b"", []))

    def test_a_reader_that_leaves_ends_it_quietly(self):
        child = self.start("step", CAMPFIRE, "--raw", "-", "--anim", "a.webp", stdout=subprocess.PIPE)
        child.stdout.read(10)
        child.stdout.close()
        self.assertEqual((child.wait(60), child.stderr.read(), self.files()), (128 + signal.SIGPIPE, b"", []))

    def test_pipes_that_do_not_block_lose_nothing(self):
        text = self.write("a.json", effect(data_uri(RED + bytes(3_000_000)))).read_bytes()
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        for end in [their_input, their_output]:
            os.set_blocking(end, False)
        child = self.start("pack", "-", "-o", "-", stdin=their_input, stdout=their_output)
        os.close(their_input)
        os.close(their_output)
        with open(our_output, "wb") as feed:
            feed.write(text)
        with open(our_input, "rb") as result:
            self.assertTrue(result.read() == self.run_tool("pack", "a.json", "-o", "-").stdout)
        self.assertEqual(child.wait(60), 0)

    def test_a_bake_uses_a_second_thread_unless_told_not_to(self):
        def threads_of(*flags):
            child = self.start("step", CAMPFIRE, "--raw", "-", "--frames", 5000, "--camera", "0,0,100", *flags,
                               stdout=subprocess.PIPE)
            child.stdout.read(256 * 256 * 4 * 20)
            return len(list(Path(f"/proc/{child.pid}/task").iterdir()))

        if len(os.sched_getaffinity(0)) < 2:
            self.skipTest("there is one core")
        self.assertGreater(threads_of("-j", 2), threads_of("-j", 1))

    def test_running_out_of_memory_is_a_refusal(self):
        many = emitter([item("Life", min=1)], rate={"particlesMin": 100_000_000}, totalEmitTimes=1)
        self.write("a.json", {"emitters": [many]})
        self.assert_refused("out-of-memory", "step", "a.json", "--max-particles", 2_000_000_000, status=3, says="4 GB")
        os.truncate(self.write("large.json", "{"), 5 << 30)
        self.assert_refused("out-of-memory", "pack", "large.json", "--max-document-bytes", "6gib", status=3)

    def test_the_one_command_leads_to_every_tool(self):
        def nebula(*words):
            return subprocess.run([NEBULA, *words], capture_output=True, text=True)

        tools = [path.name.removeprefix("nebula-") for path in (BUILD / "bin").glob("nebula-*")]
        for tool in tools:
            self.assertEqual(nebula(tool, "--help").stdout.encode(), self.run_tool(tool, "--help").stdout)
            self.assertIn(f"\n  {tool} ", nebula("--help").stdout)
        self.assertEqual(nebula("--version").stdout.split()[1], nebula("pack", "--version").stdout.split()[1])
        for words in [[], ["bake"], ["constructor"]]:
            self.assertEqual((nebula(*words).returncode, nebula(*words).stdout), (2, ""))
