"""The npm package, as installed, beside an empty Node, its JavaScript peers and the native tools."""
import json
import os
import shutil
import subprocess
from pathlib import Path

from harness import BIN, ROOT, Command, Timing, in_turns, milliseconds, print_head, print_row
from pack import write_effects

INSTALLED = ROOT / "build-npm/installed"
NEBULA: Command = ["node", INSTALLED / "node_modules/nebula-particles/dist/bin/nebula.cjs"]
FOUNTAIN = ROOT / "tests/bench/effects/fountain-10k.json"
CAMPFIRE = ROOT / "fixtures/effects/campfire.json"


def print_case(job: str, peer: str, timings: list[Timing], verdict: str) -> None:
    ours, theirs = timings
    figures = {"later": (ours.seconds - theirs.seconds) * 1000, "faster": theirs.seconds / ours.seconds,
               "slower": ours.seconds / theirs.seconds}
    print_row(job, milliseconds(ours), peer, milliseconds(theirs), verdict.format(**figures))


def compare_tools(scratch: Path) -> None:
    out = scratch / "out"
    print_case("Start-up: `pack --version`", "An empty Node",
               in_turns([[*NEBULA, "pack", "--version"], ["node", "-e", ""]], 31), "{later:.0f} ms later")
    print_case("1,200 steps of fountain-10k", "three-nebula",
               in_turns([[*NEBULA, "step", FOUNTAIN, "--at", "1200"],
                         ["node", ROOT / "tests/parity/simulate.mjs", FOUNTAIN, "--time", "1200"]], 3),
               "{faster:.0f} times as fast")
    sheet: Command = [CAMPFIRE, "--sheet", out / "fire.png"]
    print_case("The campfire's sheet", "Native",
               in_turns([[*NEBULA, "step", *sheet], [BIN / "nebula-step", *sheet]], 9, out),
               "{slower:.1f} times as long")
    files = write_effects(scratch / "large", 1, 50_000_000, 8)
    print_case("Packing 50 MB", "The Node script",
               in_turns([[*NEBULA, "pack", *files, "-o", f"{out}/"],
                         ["node", ROOT / "tests/bench/pack-baseline.mjs", out, *files]], 9, out),
               "{faster:.1f} times as fast")


def compare_rebuilds() -> None:
    script = shutil.copy(ROOT / "tests/bench/rebuild.mjs", INSTALLED)
    timings = [Timing(seconds, 0) for seconds in json.loads(subprocess.check_output(["node", script, CAMPFIRE]))]
    print_case("From a save to the new module, in Vite", "The same file as plain JSON", timings, "{later:.0f} ms later")


def run(scratch: Path) -> None:
    # Settings such as NODE_EXTRA_CA_CERTS slow every start of Node.js, and would flatter the ratios between two.
    for name in [name for name in os.environ if name.startswith("NODE_")]:
        del os.environ[name]
    print_head("Job", "npm package", "Peer", "Peer's time", "Result")
    compare_tools(scratch)
    compare_rebuilds()
