"""nebula-step beside three-nebula and three.quarks, and how it grows with the number of particles."""
import json
import subprocess
from pathlib import Path

from harness import BIN, ROOT, Command, in_turns, milliseconds, print_head, print_row

EFFECTS = ROOT / "tests/bench/effects"
STEPS = 300
# Each effect, and the particles a step of the three.quarks fountain that matches it.
CASES = [(EFFECTS / "fountain-10k.json", 84), (EFFECTS / "fountain-100k.json", 835),
         (ROOT / "fixtures/effects/fireworks.json", None), (EFFECTS / "curl-10k.json", None)]


def ours(effect: Path, steps: int = STEPS) -> Command:
    return [BIN / "nebula-step", effect, "--at", str(steps), "-j", "1"]


def compare_with_peers() -> None:
    print_head("Effect", "nebula-step", "three-nebula", "Times as fast", "three.quarks", "Times as fast")
    for effect, per_step in CASES:
        browser: Command = ["node", ROOT / "tests/parity/simulate.mjs", effect, "--time", str(STEPS)]
        commands = [ours(effect), browser]
        if per_step:
            commands.append(["node", ROOT / "tests/bench/quarks-fountain.mjs", str(per_step), str(STEPS)])
        mine, *peers = in_turns(commands, 3)
        cells = [cell for peer in peers for cell in (milliseconds(peer), f"{peer.seconds / mine.seconds:.0f}")]
        print_row(effect.stem, milliseconds(mine), *cells, *[""] * (4 - len(cells)))


def write_million(scratch: Path) -> Path:
    effect = json.loads((EFFECTS / "fountain-100k.json").read_text())
    effect["emitters"][0]["rate"] |= {"particlesMin": 8400, "particlesMax": 8400}
    (scratch / "million.json").write_text(json.dumps(effect))
    return scratch / "million.json"


def measure_growth(scratch: Path) -> None:
    print_head("Live particles", "Time", "Time a particle, relative", "Peak bytes a particle")
    commands = [ours(EFFECTS / "fountain-100k.json"), ours(write_million(scratch))]
    counts = [json.loads(subprocess.check_output([*command, "--json"]))["files"][0]["peak"] for command in commands]
    timings = in_turns(commands, 5)
    for count, timing in zip(counts, timings):
        relative = timing.seconds / count / (timings[0].seconds / counts[0])
        print_row(f"{count:,}", milliseconds(timing), f"{relative:.2f}", f"{timing.peak_bytes / count:.0f}")


def particle_steps(effect: Path) -> int:
    """The sum of the live particles over the run's steps."""
    every_step = ",".join(map(str, range(1, STEPS + 1)))
    report = subprocess.check_output([BIN / "nebula-step", effect, "--at", every_step, "--json"])
    return sum(step["particles"] for step in json.loads(report)["files"][0]["steps"])


def compare_kinds(scratch: Path) -> None:
    """A run of no steps is taken off each, since starting up is no part of a particle-step."""
    print_head("Particles", "Modules", "three-nebula fountain", "Ratio")
    effect = json.loads((EFFECTS / "modules-10k.json").read_text())
    for size, fountain in [(10_000, EFFECTS / "fountain-10k.json"), (100_000, EFFECTS / "fountain-100k.json")]:
        effect["emitters"][0]["spawn"][0]["rate"] = size / 2
        modules = scratch / "modules.json"
        modules.write_text(json.dumps(effect))
        timings = in_turns([ours(file, steps) for file in [modules, fountain] for steps in [STEPS, 0]], 15)
        costs = [(timings[2 * i].seconds - timings[2 * i + 1].seconds) * 1e9 / particle_steps(file)
                 for i, file in enumerate([modules, fountain])]
        print_row(f"{size:,}", *(f"{cost:.1f} ns" for cost in costs), f"{costs[0] / costs[1]:.2f}")


def run(scratch: Path) -> None:
    compare_with_peers()
    measure_growth(scratch)
    compare_kinds(scratch)
