"""What a second core gives to each job, beside its floor: the time of its one unavoidable part alone."""
import json
import statistics
import subprocess
import zlib
from pathlib import Path

import bake
from harness import BIN, HELPERS, Command, in_turns, print_head, print_row
from pack import write_effects
from step import write_million

THREADS = ["1", "2"]
ROUNDS = 5
WARM_STEPS, STEADY_STEPS = 160, 200
# A step reads and writes the position, the velocity and the age.
BYTES_A_PARTICLE = 7 * 8


def time_job(command: Command, out: Path) -> list[float]:
    return [timing.seconds for timing in in_turns([[*command, "-j", count] for count in THREADS], ROUNDS, out)]


def time_floor(*arguments: object) -> list[float]:
    rounds = [[float(subprocess.check_output([HELPERS / "floors", count, *map(str, arguments)])) for count in THREADS]
              for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds)]


def print_job(job: str, times: list[float], floor: str, floors: list[float]) -> None:
    def cells(seconds: list[float]) -> list[str]:
        return [*(f"{each * 1000:,.0f} ms" for each in seconds), f"{seconds[0] / seconds[1]:.2f}"]

    print_row(job, *cells(times), floor, *cells(floors))


def measure_stepping(scratch: Path) -> None:
    step: Command = [BIN / "nebula-step", write_million(scratch), "--at"]
    short, long = (time_job([*step, str(WARM_STEPS + more)], scratch / "out") for more in [0, STEADY_STEPS])
    particles = json.loads(subprocess.check_output([*step, str(WARM_STEPS), "--json"]))["files"][0]["peak"]
    print_job(f"{STEADY_STEPS} steps of a million particles", [b - a for a, b in zip(short, long)],
              "Memory", time_floor("memory", particles * BYTES_A_PARTICLE, STEADY_STEPS))


def filtered_rows(png: Path) -> Path:
    """What was given to the compressor. Our files have one chunk of pixels."""
    data = png.read_bytes()
    rows = png.with_suffix(".rows")
    rows.write_bytes(zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:]))
    return rows


def measure_baking(job: str, flags: Command, out: Path) -> None:
    times = time_job([BIN / "nebula-step", bake.EFFECT, *flags], out)
    print_job(job, times, "Compression", time_floor("deflate", *map(filtered_rows, sorted(out.glob("*.png")))))


def measure_packing(scratch: Path) -> None:
    out = scratch / "out"
    times = time_job([BIN / "nebula-pack", *write_effects(scratch / "effects", 500, 250_000, 3), "-o", f"{out}/"], out)
    print_job("Packing 500 effects", times, "Hashing", time_floor("hash", *out.iterdir()))


def run(scratch: Path) -> None:
    print_head("Job", "One core", "Two", "Gain", "Floor", "One core", "Two", "Gain")
    out = scratch / "out"
    measure_stepping(scratch)
    large_frames: Command = [*bake.view(1024, "whole"), "--at", bake.steps_of(120), "--png", out]
    measure_baking("120 frames of 1024x1024", large_frames, out)
    measure_baking("A looping sheet", ["--loop", "--sheet", out / "fire.png"], out)
    measure_packing(scratch)
