"""nebula-pack beside the Node script that a user would write."""
import base64
import json
import random
from pathlib import Path

from harness import BIN, ROOT, Timing, in_turns, megabytes, milliseconds, print_head, print_row


def write_effects(folder: Path, count: int, size: int, textures: int) -> list[Path]:
    """Copies of the campfire, with textures of random bytes behind a PNG signature. Neither side decodes them."""
    folder.mkdir()
    effect = json.loads((ROOT / "fixtures/effects/campfire.json").read_text())
    emitter = json.dumps(effect["emitters"][0])
    effect["emitters"] = [json.loads(emitter) for _ in range(textures)]
    chance = random.Random(1)
    for index in range(count):
        for each in effect["emitters"]:
            image = b"\x89PNG\r\n\x1a\n" + chance.randbytes((size // textures - 2000) * 3 // 4)
            each["initializers"][1]["properties"]["texture"] = \
                "data:image/png;base64," + base64.b64encode(image).decode()
        (folder / f"{index}.json").write_text(json.dumps(effect, indent=2))
    return sorted(folder.iterdir())


def compare(scratch: Path, label: str, count: int, size: int, textures: int) -> Timing:
    files, out = write_effects(scratch / label, count, size, textures), scratch / "out"
    ours, serial, node = in_turns([
        [BIN / "nebula-pack", *files, "-o", f"{out}/"],
        [BIN / "nebula-pack", *files, "-o", f"{out}/", "-j", "1"],
        ["node", ROOT / "tests/bench/pack-baseline.mjs", out, *files],
    ], 9, out)
    print_row(label, milliseconds(ours), milliseconds(node), f"{node.seconds / ours.seconds:.1f}",
              f"{node.seconds / serial.seconds:.1f}", megabytes(ours.peak_bytes), megabytes(node.peak_bytes))
    return ours


def run(scratch: Path) -> None:
    print_head("Input", "nebula-pack", "Node", "Times as fast", "With -j 1", "Our peak", "Node's peak")
    small = compare(scratch, "5 MB, 8 textures", 1, 5_000_000, 8)
    large = compare(scratch, "50 MB, 8 textures", 1, 50_000_000, 8)
    compare(scratch, "50 MB, 1 texture", 1, 50_000_000, 1)
    few = compare(scratch, "50 effects of 250 KB", 50, 250_000, 3)
    many = compare(scratch, "500 effects of 250 KB", 500, 250_000, 3)
    print(f"\nTen times the size takes {large.seconds / small.seconds:.1f} times as long, "
          f"and ten times the files {many.seconds / few.seconds:.1f} times.")
