"""Writes the game's one texture and its one sound."""
import math
import random
import struct
import wave
import zlib
from pathlib import Path

HERE = Path(__file__).parent
SIDE = 64
RATE = 11025
SECONDS = 1.0


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_glow() -> None:
    """White, with an alpha that falls to nothing at the edge."""
    def alpha(x: int, y: int) -> int:
        return round(255 * max(0.0, 1 - math.hypot(2 * x + 1 - SIDE, 2 * y + 1 - SIDE) / SIDE) ** 2)

    rows = b"".join(b"\0" + b"".join(bytes([255, alpha(x, y)]) for x in range(SIDE)) for y in range(SIDE))
    header = struct.pack(">IIBBBBB", SIDE, SIDE, 8, 4, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (HERE / "glow.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def write_boom() -> None:
    """Noise that grows duller as it dies, over a falling thump."""
    noise = random.Random(1)
    rumble = 0.0
    frames = bytearray()
    for index in range(round(RATE * SECONDS)):
        time = index / RATE
        rumble += (noise.uniform(-1, 1) - rumble) * (0.05 + 0.5 * math.exp(-14 * time))
        thump = math.sin(2 * math.pi * 70 * time * math.exp(-time))
        level = math.exp(-4 * time) * min(time / 0.002, 1, (SECONDS - time) / 0.2)
        frames += struct.pack("<h", round(32767 * level * (0.65 * rumble + 0.35 * thump)))
    with wave.open(str(HERE / "boom.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(frames)


if __name__ == "__main__":
    write_glow()
    write_boom()
