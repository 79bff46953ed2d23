"""nebula-verify, runs included, beside one Node process that only steps the same effects."""
import json
import random
from pathlib import Path

from harness import BIN, ROOT, in_turns, milliseconds, print_head, print_row

EFFECTS = 500
STEPS = 600  # as many as nebula-verify runs


def run(scratch: Path) -> None:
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
