"""What a game pays in each frame, a step and a filled draw buffer, beside the bare step and beside the peers."""
import base64
import json
import subprocess
from pathlib import Path
from typing import Any

from harness import HELPERS, ROOT, print_head, print_row
from player import measure_in_page
from step import EFFECTS

PEERS = ["three-nebula", "three.quarks"]


def list_effects() -> dict[str, Any]:
    """Those that are not sorted add light, as the peers do."""
    fountain, painted, modules, lempo, curl = (
        json.loads((EFFECTS / f"{name}.json").read_text())
        for name in ["fountain-10k", "fountain-10k", "modules-10k", "lempo-4k", "curl-10k"])
    sprite = next(item for item in painted["emitters"][0]["initializers"] if item["type"] == "BodySprite")
    sprite["properties"]["materialProperties"] = {"blending": "NormalBlending"}
    added = modules["emitters"][0] | {"blendMode": "Additive"}
    sheet = base64.b64encode((ROOT / "fixtures/images/palette.png").read_bytes()).decode()
    framed = added | {"texture": f"data:image/png;base64,{sheet}", "frameCycles": 1,
                      "frames": [[i % 4, i // 4, 1, 1] for i in range(16)]}
    return {"fountain": fountain, "fountain, sorted": painted, "modules": modules | {"emitters": [added]},
            "modules, sorted": modules, "modules, with frames": modules | {"emitters": [framed]}, "lempo": lempo,
            "fireworks": json.loads((ROOT / "fixtures/effects/fireworks.json").read_text()), "curl": curl}


def measure_natively(scratch: Path, effect: Any) -> Any:
    (scratch / "effect.json").write_text(json.dumps(effect))
    return json.loads(subprocess.check_output([HELPERS / "frame-cost", scratch / "effect.json"]))


def nanoseconds(result: dict[str, float], what: str) -> float:
    return result[what] * 1e6 / result["particles"]


def cost_cells(result: dict[str, float]) -> list[str]:
    step, frame = nanoseconds(result, "step"), nanoseconds(result, "frame")
    return [f"{step:.1f} ns", f"{frame:.1f} ns", f"{frame / step:.1f}"]


def run(scratch: Path) -> None:
    effects = list_effects()
    in_page = measure_in_page("frames-page.mjs", effects)
    native = {name: measure_natively(scratch, effect) for name, effect in effects.items()}
    print_head("Effect", "Particles", "Native step", "Frame", "Ratio", "WebAssembly step", "Frame", "Ratio")
    for name in effects:
        print_row(name, f"{native[name]['particles']:,}", *cost_cells(native[name]), *cost_cells(in_page[name]))

    print_head("The fountain in", "Frame", "Over our native frame", "Over the player's")
    for peer in PEERS:
        frame = nanoseconds(in_page[peer], "frame")
        print_row(peer, f"{frame:,.0f} ns",
                  *(f"{frame / nanoseconds(ours['fountain'], 'frame'):.0f}" for ours in [native, in_page]))
