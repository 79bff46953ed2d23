"""What a game pays in each frame, a step and a filled draw buffer, beside the bare step and beside the peers."""
import json
import subprocess
from pathlib import Path
from typing import Any

from harness import HELPERS, ROOT, print_head, print_row
from player import measure_in_page
from step import EFFECTS

PEERS = ["three-nebula", "three.quarks"]


def list_effects() -> dict[str, Any]:
    """All but one add light, as the peers do."""
    fountain, painted, modules, lempo, curl = (
        json.loads((EFFECTS / f"{name}.json").read_text())
        for name in ["fountain-10k", "fountain-10k", "modules-10k", "lempo-4k", "curl-10k"])
    sprite = next(item for item in painted["emitters"][0]["initializers"] if item["type"] == "BodySprite")
    sprite["properties"]["materialProperties"] = {"blending": "NormalBlending"}
    modules["emitters"][0]["blendMode"] = "Additive"
    fireworks = json.loads((ROOT / "fixtures/effects/fireworks.json").read_text())
    return {"fountain": fountain, "fountain, sorted": painted, "modules": modules, "lempo": lempo,
            "fireworks": fireworks, "curl": curl}


def measure_natively(scratch: Path, effect: Any) -> Any:
    (scratch / "effect.json").write_text(json.dumps(effect))
    return json.loads(subprocess.check_output([HELPERS / "frame-cost", scratch / "effect.json"]))


def nanoseconds(result: dict[str, float], what: str) -> float:
    return result[what] * 1e6 / result["particles"]


def run(scratch: Path) -> None:
    effects = list_effects()
    in_page = measure_in_page("frames-page.mjs", effects)
    print_head("Effect", "Particles", "Run by", "A step", "A frame", "Frame over step",
               *(f"Times as fast as {peer}" for peer in PEERS))
    for name, effect in effects.items():
        is_like_peers = name in ["fountain", "modules", "lempo"]
        for build, result in [("Native", measure_natively(scratch, effect)), ("WebAssembly", in_page[name])]:
            step, frame = nanoseconds(result, "step"), nanoseconds(result, "frame")
            print_row(name, f"{result['particles']:,}", build, f"{step:.1f} ns", f"{frame:.1f} ns",
                      f"{frame / step:.1f}",
                      *(f"{nanoseconds(in_page[peer], 'frame') / frame:.0f}" if is_like_peers else "" for peer in PEERS))
    for peer in PEERS:
        print_row("fountain", f"{in_page[peer]['particles']:,}", peer, "",
                  f"{nanoseconds(in_page[peer], 'frame'):,.0f} ns", "", "", "")
