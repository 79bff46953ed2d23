"""Stores what a release's own tools write. Usage: record.py CHECKOUT BIN_DIR FOLDER"""
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from interface import fields_in, flags_in

# One effect of each emitter kind, and one with a ribbon.
EFFECTS = {"classic": "spark-module.js", "modules": "chimes.json", "lempo": "star-fountain.json",
           "ribbon": "ribbon-stays.json"}
CONFIG = {"budgets": {"peakParticles": 1000, "assetBytes": 500000, "textureSize": 512, "overdraw": 400},
          "assetRoots": ["public"], "target": "13.3.0",
          "codes": {"not-for-stock": "off", "target-rejects": "info", "target-ignores": "warning"}}
# Nothing is left for the tool to choose, since a later release may choose better.
SHEET = ("step bundles/classic.nebula --sheet sheet/spark.png --size 32x32 --start 0.5 --frames 6 --fps 10 "
         "--columns 4 --padding 1 --camera 0,20,120 --look-at 0,20,0")
WRITERS = [
    "pack effects -o bundles",
    "unpack bundles/modules.nebula -o unpacked",
    "export bundles/classic.nebula --mode refs -o refs",
    "export bundles/lempo.nebula --mode embed -o embed.json",
    "verify effects --golden goldens --update",
    "step bundles/classic.nebula --at 3 --dump dump.jsonl",
    SHEET,
]
# Between them these give every exit code, and every kind of report.
COMMANDS = [
    "migrate effects/classic.js -o out/a.json", "migrate effects/lempo.json -o out/a.json",
    "migrate effects/classic.js --check", "migrate bundles/classic.nebula --check",
    "pack effects -o out", "pack effects/modules.json --max-asset-bytes 9",
    "unpack bundles -o out", "unpack embed.json",
    "export bundles --mode embed -o out", "export unpacked --mode refs --base-url /fx -o out",
    "verify effects", "verify effects --golden goldens", "verify effects/classic.js --golden out --update",
    "verify effects/classic.js --golden out", "verify effects/ribbon.json --no-step --strict",
    "verify effects/ribbon.json --max-particles 5",
    "step effects/classic.js --at 10,30 --dump out.jsonl", "step effects/lempo.json --at 10 --png out --size 16x16",
    "step effects/ribbon.json --backend auto", "step effects/ribbon.json --backend gpu",
    "step effects/modules.json --sheet out.png --anim out.webp --wav out.wav --size 16x16 --frames 4 --fps 4 --loop",
    "inspect bundles refs --steps 20", "inspect effects --steps 20 --uses public/chime.flac",
    "inspect effects/classic.js --steps 20 --html out.html",
    "inspect --diff effects/classic.js effects/ribbon.json --steps 20",
    "inspect --diff effects/ribbon.json edited.json --steps 20", "inspect --diff effects/classic.js refs --steps 20",
]


def run(tools, folder, command, check=True):
    tool, *arguments = command.split()
    return subprocess.run([tools / f"nebula-{tool}", *arguments], cwd=folder, check=check, capture_output=True,
                          text=True)


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def store_files(checkout, tools, stored):
    for folder in ["effects", "public"]:
        (stored / folder).mkdir(parents=True)
    for name, source in EFFECTS.items():
        shutil.copy(checkout / "fixtures/effects" / source, stored / "effects" / (name + Path(source).suffix))
    # Only the config's assetRoots finds the sound here.
    shutil.copy(checkout / "fixtures/effects/chime.flac", stored / "public")
    (stored / "edited.json").write_text((stored / "effects/ribbon.json").read_text().replace("#40FFE0", "#FF0000"))
    write_json(stored / "nebula.config.json", CONFIG)
    for command in WRITERS:
        run(tools, stored, command)


def describe_command(tools, stored, command):
    with tempfile.TemporaryDirectory() as scratch:
        result = run(tools, shutil.copytree(stored, Path(scratch, "copy")), f"{command} --json", check=False)
    fields = fields_in(json.loads(result.stdout)) if result.stdout else []
    return {"command": command, "exit": result.returncode, "fields": sorted(fields)}


def describe_interface(checkout, tools, stored):
    names = sorted(path.name.removeprefix("nebula-") for path in tools.glob("nebula-*"))
    failures = [f"{name} {arguments}" for name in names
                for arguments in ["--no-such-flag", "absent.json" + " --check" * (name == "migrate")]]
    contracts = json.loads((checkout / "libnebula/contracts/contracts.json").read_text())
    reports = {name: run(tools, stored, f"step bundles/{name}.nebula --at 45 --json").stdout for name in EFFECTS}
    return {
        "flags": {name: sorted(flags_in(run(tools, stored, f"{name} --help").stdout)) for name in names},
        "codes": [entry["code"] for entry in contracts["diagnostics"]],
        "commands": [describe_command(tools, stored, command) for command in COMMANDS + failures],
        "digestsAtStep45": {name: json.loads(text)["files"][0]["steps"][0]["digest"] for name, text in reports.items()},
        "sheetCommand": SHEET,
    }


def main():
    checkout, tools, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    store_files(checkout, tools, folder / "stored")
    write_json(folder / "interface.json", describe_interface(checkout, tools, folder / "stored"))


if __name__ == "__main__":
    main()
