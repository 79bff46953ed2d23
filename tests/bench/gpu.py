"""nebula-step's two back ends on one modules emitter."""
import json
import subprocess
from pathlib import Path

from harness import BIN, ROOT, Command, in_turns, print_head, print_row

SIZES = [10_000, 100_000, 1_000_000]
# The emitter is steady from step 150. The difference of two runs leaves out starting, and the one digest.
WARM_STEPS = 160
PARTICLE_STEPS = 200_000_000


def step(effect: Path, backend: str, steps: int) -> Command:
    return [BIN / "nebula-step", effect, "--backend", backend, "--at", str(steps)]


def time_steps(effect: Path, backends: list[str], steps: int, rounds: int) -> list[float]:
    """The milliseconds of one step on each back end."""
    timings = in_turns([step(effect, name, WARM_STEPS + more) for name in backends for more in [steps, 0]], rounds)
    return [(long.seconds - short.seconds) * 1000 / steps for long, short in zip(timings[::2], timings[1::2])]


def run(scratch: Path) -> None:
    source = ROOT / "tests/bench/effects/modules-10k.json"
    probe = json.loads(subprocess.run([*step(source, "gpu", 1), "--json"], capture_output=True).stdout)["files"][0]
    if "backend" not in probe:
        print(f"\nThe GPU is not timed: {probe['diagnostics'][0]['message']}.")
        return
    is_software = probe["backend"]["software"]
    print(f"\nAdapter: {probe['backend']['adapter']}")
    if is_software:
        print("It is a software driver, which runs on the CPU. Its times are not GPU figures.")
    columns = ["Software driver, a step"] if is_software else ["GPU, a step", "Times as fast"]
    print_head("Particles", "CPU, a step", *columns)
    effect = json.loads(source.read_text())
    for size in SIZES:
        effect["emitters"][0]["spawn"][0]["rate"] = size / 2
        path = scratch / "modules.json"
        path.write_text(json.dumps(effect))
        steps = PARTICLE_STEPS // size
        if is_software:
            # It is too slow for many steps, or for rounds.
            (cpu,), (gpu,) = time_steps(path, ["cpu"], steps, 3), time_steps(path, ["gpu"], steps // 10, 1)
        else:
            cpu, gpu = time_steps(path, ["cpu", "gpu"], steps * 5, 5)
        print_row(f"{size:,}", f"{cpu:.3f} ms", f"{gpu:.3f} ms", *([] if is_software else [f"{cpu / gpu:.1f}"]))
