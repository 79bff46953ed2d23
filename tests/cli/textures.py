"""Textures that are worth optimising, effects that show them, and libwebp's own tools to read the results."""
import math
import random
import struct
import subprocess
import zlib

from support import data_uri, item, png_chunk


def image(side, pixel, *chunks, height=None):
    """An RGBA PNG, poorly compressed. `pixel` takes x and y."""
    height = height or side
    rows = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(side)) for y in range(height))
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">IIBBBBB", side, height, 8, 6, 0, 0, 0))
            + b"".join(png_chunk(*chunk) for chunk in chunks) + png_chunk(b"IDAT", zlib.compress(rows, 1))
            + png_chunk(b"IEND", b""))


def glow(side, *chunks, seed=1, paint=lambda level: (level, level, level, 255)):
    """A soft disc with a grain that only a close view shows."""
    chance = random.Random(seed)

    def pixel(x, y):
        falloff = max(1 - math.hypot(x + 0.5 - side / 2, y + 0.5 - side / 2) / (side / 2), 0)
        return paint(int(falloff * chance.uniform(200, 255)))

    return image(side, pixel, *chunks)


def sparks(*textures, radius=2, **material):
    """An emitter for each. At a radius of 2, a spark is a few hundredths of the effect's width."""
    return {"emitters": [{
        "rate": {"particlesMin": 2, "particlesMax": 2, "perSecondMin": 0.05, "perSecondMax": 0.05},
        "initializers": [item("Texture", texture=texture if isinstance(texture, str) else data_uri(texture),
                              materialProperties=material),
                         item("Life", min=0.5), item("Radius", width=radius),
                         item("RadialVelocity", radius=60, x=0, y=1, z=0, theta=180)],
        "behaviours": [item("Color", colorA="#ffffff", colorB="#ff8040")]} for texture in textures]}


def rgba_of(data):
    """The width, the height and the pixels of a PNG or a WebP."""
    if data.startswith(b"\x89PNG"):
        data = subprocess.run(["cwebp", "-quiet", "-z", "0", "-exact", "-o", "-", "--", "-"], input=data,
                              capture_output=True, check=True).stdout
    pam = subprocess.run(["dwebp", "-quiet", "-pam", "-o", "-", "--", "-"], input=data, capture_output=True,
                         check=True).stdout
    head, pixels = pam.split(b"ENDHDR\n", 1)
    return int(head.split()[2]), int(head.split()[4]), pixels


def chunks_of(png):
    at, found = 8, {}
    while at < len(png):
        size, kind = struct.unpack(">I4s", png[at:at + 8])
        found[kind] = png[at + 8:at + 8 + size]
        at += 12 + size
    return found


def decibels_over_lit(one, other, ground=0):
    squares = lit = 0
    plain = bytes([ground] * 3 + [255])
    for at in range(0, len(one), 4):
        a, b = one[at:at + 4], other[at:at + 4]
        if a != plain or b != plain:
            lit += 1
            squares += sum((x - y) ** 2 for x, y in zip(a, b))
    return 10 * math.log10(255 ** 2 * 3 * lit / squares) if squares else math.inf
