"""Jobs that a large input could make far too slow, each at one size and at ten times that size."""
import json
import struct
import zlib
from pathlib import Path
from typing import Any, Callable

from harness import BIN, Command, in_turns, megabytes, milliseconds, print_head, print_row

Json = dict[str, Any]
RATE = {"particlesMin": 1, "particlesMax": 1, "perSecondMin": 0.1, "perSecondMax": 0.1}


def saved(folder: Path, emitters: list[Json], name: str = "fx.json", **rest: Any) -> Path:
    (folder / name).write_text(json.dumps({"emitters": emitters, **rest}))
    return folder / name


def classic(**initializers: Json) -> Json:
    items = [{"type": name, "properties": properties} for name, properties in initializers.items()]
    return {"rate": RATE, "initializers": items, "behaviours": []}


def changed_keys(folder: Path, count: int) -> Command:
    sides = [saved(folder, [], f"{value}.json", notes={f"key{i}": value for i in range(count)}) for value in (1, 2)]
    return [BIN / "nebula-inspect", "--diff", *sides]


def errors(folder: Path, count: int) -> Command:
    unknown = {"type": "Unknown", "properties": {}}
    return [BIN / "nebula-verify", saved(folder, [{**classic(), "behaviours": [unknown] * count}])]


def chain(folder: Path, count: int) -> Command:
    emitters: list[Json] = [{"kind": "modules", "id": str(i), "capacity": 1} for i in range(count + 1)]
    for i in range(count):
        spawner = {"type": "RateSpawn", "rate": 1}
        emitters[i]["death"] = [{"type": "SpawnOnDeath", "target": str(i + 1), "spawner": spawner}]
    return [BIN / "nebula-step", saved(folder, emitters)]


def idle_emitters(folder: Path, count: int) -> Command:
    idle = {"kind": "modules", "spawn": [{"type": "BurstSpawn", "schedule": [{"time": 100, "count": 4000}]}]}
    return [BIN / "nebula-step", saved(folder, [idle] * count)]


def large_textures(folder: Path, count: int) -> Command:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    side = 8192
    image = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    image += chunk(b"IDAT", zlib.compress((b"\0" + b"\xff" * (side // 8)) * side))
    for i in range(count):
        (folder / f"{i}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + image + chunk(b"IEND", b"") + bytes(i))
    emitters = [classic(Life={"min": 1}, Texture={"texture": f"{i}.png"}) for i in range(count)]
    return [BIN / "nebula-step", saved(folder, emitters), "--png", folder / "out"]


def many_emitters(folder: Path, count: int) -> Command:
    return [BIN / "nebula-inspect", saved(folder, [classic(Life={"min": 1})] * count)]


def huge_sprites(folder: Path, count: int) -> Path:
    spawn = {"type": "RateSpawn", "rate": count, "lifetime": 1}
    return saved(folder, [{"kind": "modules", "capacity": 2 * count, "size": [5000, 5000], "spawn": [spawn]}])


def gallery(folder: Path, count: int) -> Command:
    return [BIN / "nebula-inspect", huge_sprites(folder, count), "--html", folder / "page.html"]


def loop(folder: Path, count: int) -> Command:
    return [BIN / "nebula-step", huge_sprites(folder, count), "--loop", "--sheet", folder / "fx.png"]


# The job, its smaller size, and its exit code.
JOBS: list[tuple[str, Callable[[Path, int], Command], int, int]] = [
    ("`--diff` of changed keys", changed_keys, 5000, 4),
    ("Verifying errors", errors, 4000, 1),
    ("A chain of SpawnOnDeath", chain, 2000, 0),
    ("Module emitters with nothing alive", idle_emitters, 1000, 0),
    ("Textures of 8192x8192, which are refused", large_textures, 14, 1),
    ("`nebula-inspect` of emitters", many_emitters, 1000, 0),
    ("`--html` of sprites that fill the frame", gallery, 2000, 0),
    ("`--loop --sheet` of the same", loop, 2000, 0),
]


def run(scratch: Path) -> None:
    print_head("Job", "Size", "Time", "Peak memory", "Time at ten times the size", "Peak memory", "Growth in time")
    for name, make, size, status in JOBS:
        commands = []
        for count in (size, 10 * size):
            folder = scratch / f"{make.__name__}-{count}"
            folder.mkdir()
            commands.append(make(folder, count))
        small, large = in_turns(commands, 3, status=status)
        print_row(name, f"{size:,}", milliseconds(small), megabytes(small.peak_bytes), milliseconds(large),
                  megabytes(large.peak_bytes), f"{large.seconds / small.seconds:.1f}")
