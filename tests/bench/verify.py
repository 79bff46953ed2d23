"""nebula-verify, runs included, beside one Node process that only steps the same effects; and what goldens cost."""
import json
import random
import shutil
from pathlib import Path

from harness import BIN, ROOT, Command, in_turns, milliseconds, print_head, print_row

EFFECTS = 500
STEPS = 600  # as many as nebula-verify runs
COPIES = 5


def beside_node(scratch: Path) -> None:
    """The effects are the campfire, the explosion and the portal in turn, each with rates of its own."""
    chance = random.Random(1)
    for index in range(EFFECTS):
        name = ["campfire", "explosion", "portal"][index % 3]
        effect = json.loads((ROOT / f"fixtures/effects/{name}.json").read_text())
        for emitter in effect["emitters"]:
            interval = emitter["rate"]["perSecondMin"] * chance.uniform(2, 6)
            emitter["rate"] |= {"perSecondMin": interval, "perSecondMax": interval}
        (scratch / f"{index}.json").write_text(json.dumps(effect))
    ours, serial, node = in_turns([
        [BIN / "nebula-verify", scratch], [BIN / "nebula-verify", scratch, "-j", "1"],
        ["node", ROOT / "tests/bench/step-all.mjs", str(STEPS), *sorted(scratch.iterdir())],
    ], 1)
    print_head("Effects", "nebula-verify", "three-nebula", "Times as fast", "With -j 1")
    print_row(str(EFFECTS), milliseconds(ours), milliseconds(node), f"{node.seconds / ours.seconds:.0f}",
              f"{node.seconds / serial.seconds:.0f}")


def with_goldens(scratch: Path) -> None:
    """Our effects, against their goldens of the whole run and against those of version 1, which hold three steps."""
    folders = {"effects": "effects", "whole": "golden/effects", "narrow": "golden/version-1"}
    for name, fixture in folders.items():
        for copy in range(COPIES):
            shutil.copytree(ROOT / "fixtures" / fixture, scratch / name / str(copy))
    verify: Command = [BIN / "nebula-verify", scratch / "effects"]
    whole, narrow, none = in_turns([[*verify, "--golden", scratch / "whole"], [*verify, "--golden", scratch / "narrow"],
                                    verify], 9)
    print_head("Effects", "Whole-run goldens", "Version 1", "Ratio", "No goldens")
    print_row(str(len(list(scratch.glob("whole/*/*.golden.json")))), milliseconds(whole), milliseconds(narrow),
              f"{whole.seconds / narrow.seconds:.2f}", milliseconds(none))


def run(scratch: Path) -> None:
    for part in [beside_node, with_goldens]:
        (scratch / part.__name__).mkdir()
        part(scratch / part.__name__)
