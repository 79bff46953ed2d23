"""nebula-step's two back ends on one modules emitter."""
import json
from pathlib import Path
from typing import NamedTuple

from harness import BIN, ROOT, Command, in_turns, milliseconds, print_head, print_row, report_of

SOURCE = ROOT / "tests/bench/effects/modules-10k.json"
SIZES = [10_000, 100_000, 1_000_000]
ROUNDS = 3
# The emitter is steady from step 150. The difference of two runs leaves out starting, and the one digest.
WARM_STEPS = 160
# Enough for a second or more, beside which the time to open a device varies little.
CPU_PARTICLE_STEPS, SOFTWARE_PARTICLE_STEPS, HARDWARE_STEPS = 400_000_000, 20_000_000, 20_000
ONE_CORE = ["-j", "1"]
ALL_CORES: list[str] = []
GPU = ["--backend", "gpu"]


class Run(NamedTuple):
    flags: list[str]
    steps: int


def step(effect: Path, flags: list[str], steps: int) -> Command:
    return [BIN / "nebula-step", effect, *flags, "--at", str(steps)]


def time_steps(effect: Path, runs: list[Run], rounds: int) -> list[float]:
    """The milliseconds of one step in each run."""
    timings = in_turns([step(effect, run.flags, WARM_STEPS + more) for run in runs for more in [run.steps, 0]], rounds)
    return [(long.seconds - short.seconds) * 1000 / run.steps
            for run, long, short in zip(runs, timings[::2], timings[1::2])]


def write_effect(scratch: Path, size: int) -> Path:
    effect = json.loads(SOURCE.read_text())
    effect["emitters"][0]["spawn"][0]["rate"] = size / 2
    path = scratch / "modules.json"
    path.write_text(json.dumps(effect))
    return path


def time_software(scratch: Path) -> None:
    print("It is a software driver, which runs on the CPU. Its times are not GPU figures.")
    print_head("Particles", "CPU, a step", "Software driver, a step")
    for size in SIZES:
        runs = [Run(ALL_CORES, CPU_PARTICLE_STEPS // size), Run(GPU, SOFTWARE_PARTICLE_STEPS // size)]
        # The driver is too slow for rounds, and the two are timed in turns.
        print_row(f"{size:,}", *(f"{time:.3f} ms" for time in time_steps(write_effect(scratch, size), runs, 1)))


def time_hardware(scratch: Path) -> None:
    print_head("Particles", "GPU, a step", "One core", "Times as fast", "All cores", "Times as fast")
    for size in SIZES:
        steps = CPU_PARTICLE_STEPS // size
        runs = [Run(GPU, HARDWARE_STEPS), Run(ONE_CORE, steps), Run(ALL_CORES, steps)]
        gpu, *cpus = time_steps(write_effect(scratch, size), runs, ROUNDS)
        beside = [cell for cpu in cpus for cell in [f"{cpu:.3f} ms", f"{cpu / gpu:.1f}"]]
        print_row(f"{size:,}", f"{gpu:.3f} ms", *beside)
    on_gpu, on_cpu = in_turns([step(SOURCE, flags, 1) for flags in [GPU, ALL_CORES]], ROUNDS)
    print(f"\nA run of one step takes {milliseconds(on_gpu)} on the GPU, and {milliseconds(on_cpu)} on the CPU.")


def run(scratch: Path) -> None:
    probe = report_of("step", SOURCE, *GPU, "--at", "1")["files"][0]
    if "backend" not in probe:
        print(f"\nThe GPU is not timed: {probe['diagnostics'][0]['message']}.")
        return
    print(f"\nAdapter: {probe['backend']['adapter']}")
    (time_software if probe["backend"]["software"] else time_hardware)(scratch)
