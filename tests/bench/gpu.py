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
        timed = PARTICLE_STEPS // size // (4 if is_software else 1) + 100
        runs = [step(path, backend, WARM_STEPS + more) for backend in ["cpu", "gpu"] for more in [timed, 0]]
        timings = in_turns(runs, 3)
        cpu, gpu = ((timings[i].seconds - timings[i + 1].seconds) * 1000 / timed for i in [0, 2])
        print_row(f"{size:,}", f"{cpu:.3f} ms", f"{gpu:.3f} ms", *([] if is_software else [f"{cpu / gpu:.1f}"]))
