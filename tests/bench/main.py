"""Prints the tables of docs/performance.md."""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import atlas
import bake
import cores
import frames
import gpu
import growth
import npm
import optimize
import pack
import player
import step
import verify

SUITES = {"pack": pack.run, "step": step.run, "frames": frames.run, "bake": bake.run, "cores": cores.run,
          "verify": verify.run, "npm": npm.run, "player": player.run, "optimize": optimize.run, "atlas": atlas.run,
          "growth": growth.run, "gpu": gpu.run}


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    return f"{model[1] if model else os.uname().machine}, {len(os.sched_getaffinity(0))} cores, Node {node}"


def main(names: list[str]) -> None:
    if not set(names) <= set(SUITES):
        sys.exit(f"usage: scripts/bench [{'|'.join(SUITES)}]...")
    print(describe_machine())
    for name in names or SUITES:
        with tempfile.TemporaryDirectory() as scratch:
            SUITES[name](Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
