"""nebula-step beside headless Chromium, drawing the same frames through the same camera."""
from pathlib import Path

from harness import BIN, ROOT, Command, in_turns, megabytes, milliseconds, print_head, print_row

EFFECT = ROOT / "fixtures/effects/campfire.json"
# The default camera stands in the smoke, so that sprites fill the frame. The other sees the whole fire.
CAMERAS = {"close": ["--camera=0,0,100", "--look-at=0,0,0"], "whole": ["--camera=0,70,220", "--look-at=0,70,0"]}
WARM_UP_STEPS = 180
STEPS_A_FRAME = 2


def steps_of(frames: int) -> str:
    return ",".join(str(WARM_UP_STEPS + STEPS_A_FRAME * frame) for frame in range(frames))


def view(side: int, camera: str) -> list[str]:
    return ["--size", f"{side}x{side}", *CAMERAS[camera]]


def compare(out: Path, frames: int, side: int, camera: str) -> None:
    steps, shared = steps_of(frames), view(side, camera)
    commands: dict[str, Command] = {"PNG files": [BIN / "nebula-step", EFFECT, *shared, "--at", steps, "--png", out]}
    if frames * side * side <= 4096 * 4096:
        commands["one sheet"] = [BIN / "nebula-step", EFFECT, *shared, "--sheet", out / "fire.png",
                                 "--frames", str(frames),
                                 "--start", str(WARM_UP_STEPS * 0.0167), "--fps", str(1 / (STEPS_A_FRAME * 0.0167))]
        if camera == "whole":
            commands["a looping sheet, framed automatically"] = [
                BIN / "nebula-step", EFFECT, "--loop", "--sheet", out / "fire.png", "--frames", str(frames),
                "--size", f"{side}x{side}"]
    browser: Command = ["node", ROOT / "tests/parity/render.mjs", EFFECT, *shared, "--frames", steps, "--out", out]
    *ours, theirs = in_turns([*commands.values(), browser], 5 if side <= 256 else 3, out)
    for name, mine in zip(commands, ours):
        print_row(f"{frames} of {side}x{side}, as {name}", camera, milliseconds(mine), milliseconds(theirs),
                  f"{theirs.seconds / mine.seconds:.1f}", megabytes(mine.peak_bytes))


def run(scratch: Path) -> None:
    print_head("Frames", "Camera", "nebula-step", "Chromium", "Times as fast", "Our peak")
    for frames, side in [(64, 256), (120, 1024)]:
        for camera in CAMERAS:
            compare(scratch / "out", frames, side, camera)
