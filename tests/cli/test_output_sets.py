"""A command that writes several files leaves the old set whole, whichever write fails."""
import itertools
import shutil
import signal

from support import BLUE, RED, ToolTest, data_uri, emitter, item, native_only
from test_outputs import fault

SMALL = "--size 32 --frames 3"
COMMANDS = [
    "verify a.json --golden out --update",
    "unpack a.nebula -o out",
    "export a.json --mode refs -o out",
    "optimize a.json -o out/a.nebula",
    f"step a.json --sheet out/a.png --anim out/a.webp {SMALL}",
    "step a.json --png out --at 10,20 --size 32",
    f"atlas a.json -o out/fx --engine css {SMALL}",
]


class OutputSets(ToolTest):
    def save_effect(self, texture, life):
        initializers = [item("Texture", texture=data_uri(texture)), item("Life", min=life)]
        self.write("a.json", {"emitters": [emitter(initializers, [item("Color", colorA="#ffffff")])]})
        self.run_tool("pack", "a.json")

    def outputs(self):
        return {name: self.read(f"out/{name}") for name in self.files("out")}

    def check_each_call_in_turn(self, kind, status):
        for command in map(str.split, COMMANDS):
            with self.subTest(command=command):
                shutil.rmtree(self.dir / "out", ignore_errors=True)
                self.save_effect(RED, life=1)
                self.run_tool(*command)
                old = self.outputs()
                self.save_effect(BLUE, life=2)
                for call in itertools.count():
                    result = self.run_tool(*command, env=fault(kind, call), status=[0, status])
                    if result.returncode == 0:
                        break
                    self.assertEqual(self.outputs(), old)
                    self.assertEqual(result.messages.count("error["), 1 if status > 0 else 0, result.messages)
                self.assertGreaterEqual(call, 2)
                self.assertNotEqual(self.outputs(), old)

    def test_a_write_that_fails(self):
        self.check_each_call_in_turn("write", 3)

    def test_a_rename_that_fails(self):
        self.check_each_call_in_turn("rename", 3)

    @native_only("tests/npm/test_process.py interrupts Node.js, which cannot stop inside a system call")
    def test_an_interrupt_leaves_no_temporary_file(self):
        self.check_each_call_in_turn("interrupt", -signal.SIGINT)
