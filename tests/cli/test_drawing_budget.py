"""Sprites that fill the frame many times over cost fewer frames, and not minutes."""
from support import ToolTest


class DrawingBudget(ToolTest):
    def bake(self, alive, *flags):
        spawn = {"type": "RateSpawn", "rate": alive, "lifetime": 1}
        emitter = {"kind": "modules", "capacity": 2 * alive, "size": [5000, 5000], "spawn": [spawn]}
        self.write("a.json", {"emitters": [emitter]})
        found = self.diagnostics("step", "a.json", "--loop", "--sheet", "fx.png", "--size", 8, *flags, status=0)
        sheet = self.read_json("fx.sheet.json")
        return len(sheet["frames"]), sheet["meta"]["frameRate"], [entry["code"] for entry in found]

    def test_a_loop_keeps_its_length_with_fewer_frames_and_says_so(self):
        frames, rate, codes = self.bake(5000)
        self.assertTrue(1 < frames < 32, frames)
        self.assertAlmostEqual(frames / rate, 64 / 30, places=2)
        self.assertIn("limit-exceeded", codes)

    def test_frames_that_are_asked_for_or_cheap_are_all_drawn(self):
        for alive, flags in [(5000, ["--frames", 64]), (500, [])]:
            frames, _, codes = self.bake(alive, *flags)
            self.assertEqual(frames, 64)
            self.assertNotIn("limit-exceeded", codes)
