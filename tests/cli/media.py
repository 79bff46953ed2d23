"""Images and sounds as real programs save them, all of which a browser takes.

As a script it writes them into a folder, for tests/parity/media.test.mjs to compare with Chromium.
"""
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from support import png_chunk

WIDTH, HEIGHT = 21, 14
PICTURE = f"-f lavfi -i testsrc2=d=0.2:size=64x48,scale={WIDTH}:{HEIGHT}"
# Loud noise and then near silence, so that the first frames of a VBR file mislead about its length.
NOISE = "-f lavfi -i anoisesrc=d=0.7:r=44100:a=0.4:seed=1,afade=t=out:st=0.1:d=0.2:curve=exp"
ID3V1 = b"TAG" + b"A title".ljust(125, b"\0")
ID3V2 = b"ID3\3\0\0\0\0\0\x20" + bytes(32)


def ffmpeg(flags, name):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ffmpeg", "-v", "error", *flags.split(), f"{folder}/{name}"], check=True)
        return Path(folder, name).read_bytes()


def piped(flags):
    return subprocess.run(["ffmpeg", "-v", "error", *flags.split(), "-"], check=True, capture_output=True).stdout


def still(name, flags=""):
    return ffmpeg(f"{PICTURE} -frames:v 1 {flags}", name)


def noise(count, seed):
    return bytes((seed + i * i * 7 + i * 31) % 256 for i in range(count))


def rows(width, height, pixel_bytes, seed=0):
    return zlib.compress(b"".join(b"\0" + noise(width * pixel_bytes, seed + 9 * y) for y in range(height)))


def png_of(*chunks, colour=6, depth=8):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, depth, colour, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + b"".join(chunks) + png_chunk(b"IEND", b"")


def pixels(pixel_bytes=4):
    return png_chunk(b"IDAT", rows(WIDTH, HEIGHT, pixel_bytes))


def exif(orientation, order=">"):
    start = b"MM" if order == ">" else b"II"
    return start + struct.pack(order + "HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)


def with_segment(jpeg, code, data):
    return jpeg[:2] + struct.pack(">BBH", 0xff, code, len(data) + 2) + data + jpeg[2:]


def frame_control(number, width, height, x=0, y=0):
    return png_chunk(b"fcTL", struct.pack(">IIIIIHHBB", number, width, height, x, y, 1, 10, 0, 0))


def frame_data(number, data):
    return png_chunk(b"fdAT", struct.pack(">I", number) + data)


def pngs():
    animated = png_chunk(b"acTL", struct.pack(">II", 2, 0))
    small, whole = rows(9, 5, 4, seed=50), rows(WIDTH, HEIGHT, 4, seed=99)
    return {
        "rgba-with-trns.png": png_of(png_chunk(b"tRNS", bytes(6)), pixels()),
        "short-palette.png": png_of(png_chunk(b"PLTE", noise(30, 5)), pixels(1), colour=3),
        "short-clear-palette.png": png_of(png_chunk(b"PLTE", noise(30, 5)), png_chunk(b"tRNS", noise(10, 1)), pixels(1),
                                          colour=3),
        "clear-palette.png": png_of(png_chunk(b"PLTE", noise(768, 5)), png_chunk(b"tRNS", noise(99, 1)), pixels(1),
                                    colour=3),
        "grey-with-trns.png": png_of(png_chunk(b"tRNS", b"\0\x26"), pixels(1), colour=0),
        "deep.png": png_of(pixels(8), depth=16),
        "bad-text-crc.png": png_of(png_chunk(b"tEXt", b"a\0b")[:-1] + b"?", pixels()),
        "extra-rows.png": png_of(png_chunk(b"IDAT", rows(WIDTH, HEIGHT + 3, 4))),
        "trailing-bytes.png": png_of(pixels()) + b"a note",
        "exif-6.png": png_of(png_chunk(b"eXIf", exif(6)), pixels()),
        "exif-after-pixels.png": png_of(pixels(), png_chunk(b"eXIf", exif(6))),
        "animated.png": png_of(animated, frame_control(0, WIDTH, HEIGHT), pixels(),
                               frame_control(1, WIDTH, HEIGHT), frame_data(2, whole)),
        "animated-with-poster.png": png_of(animated, pixels(), frame_control(0, 9, 5, 4, 3), frame_data(1, small[:20]),
                                           frame_data(2, small[20:]), frame_control(3, WIDTH, HEIGHT),
                                           frame_data(4, whole)),
    }


def jpegs():
    plain = still("a.jpg", "-pix_fmt yuvj420p")
    scan = plain.index(b"\xff\xda")
    return {
        "420.jpg": plain,
        "422.jpg": still("a.jpg", "-pix_fmt yuvj422p"),
        "444.jpg": still("a.jpg", "-pix_fmt yuvj444p"),
        "padded.jpg": plain[:scan] + bytes(5) + plain[scan:-2] + bytes(9) + b"\xff\xff\xff\xd9" + bytes(40),
        "exif-little-endian.jpg": with_segment(plain, 0xe1, b"Exif\0\0" + exif(8, "<")),
        **{f"exif-{n}.jpg": with_segment(plain, 0xe1, b"Exif\0\0" + exif(n)) for n in range(2, 10)},
    }


def with_webp_exif(webp, data):
    features = struct.pack("<4sII", b"VP8X", 10, 8) + b"".join((n - 1).to_bytes(3, "little") for n in (WIDTH, HEIGHT))
    body = b"WEBP" + features + webp[12:] + struct.pack("<4sI", b"EXIF", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def other_images():
    keyed = "format=rgba,colorkey=red:0.4,split[a][b];[a]palettegen[p];[b][p]paletteuse"
    clear = ffmpeg(f"{PICTURE} -vf {keyed}", "a.gif")
    return {
        "still.gif": still("a.gif"),
        "animated-and-clear.gif": clear,
        "24.bmp": still("a.bmp", "-pix_fmt bgr24"),
        "32.bmp": still("a.bmp", "-pix_fmt bgra"),
        "palette.bmp": still("a.bmp", "-pix_fmt pal8"),
        "lossy.webp": still("a.webp"),
        "exif-6.webp": with_webp_exif(still("a.webp"), exif(6)),
    }


def images():
    return {**pngs(), **jpegs(), **other_images()}


def ape_tag():
    item = struct.pack("<II", 3, 0) + b"Title\0abc"
    edges = [b"APETAGEX" + struct.pack("<IIII", 2000, len(item) + 32, 1, flags) + bytes(8)
             for flags in (0xa0000000, 0x80000000)]
    return edges[0] + item + edges[1]


def sounds():
    whole = {name: ffmpeg(NOISE, name) for name in ["a.wav", "a.flac", "a.ogg", "a.opus", "a.mp3"]}
    bare_mp3 = ffmpeg(f"{NOISE} -id3v2_version 0", "a.mp3")
    data = whole["a.wav"].index(b"data")
    return {
        "ogg-flac.oga": ffmpeg(f"{NOISE} -c:a flac", "a.oga"),
        "piped-vbr.mp3": piped(f"{NOISE} -q:a 2 -f mp3"),
        "piped.wav": piped(f"{NOISE} -f wav"),
        "piped-with-no-size.wav": whole["a.wav"][:4] + bytes(4) + whole["a.wav"][8:data + 4] + bytes(4)
        + whole["a.wav"][data + 8:],
        "piped.flac": piped(f"{NOISE} -f flac"),
        "piped.ogg": piped(f"{NOISE} -f ogg"),
        "piped-flac.oga": piped(f"{NOISE} -c:a flac -f oga"),
        "tag-first.flac": ID3V2 + whole["a.flac"],
        "ape-tag.mp3": whole["a.mp3"] + ape_tag() + ID3V1,
        "padded.mp3": ID3V2 + bytes(64) + piped(f"{NOISE} -id3v2_version 0 -f mp3") + bytes(2048),
        "tag-with-footer.mp3": b"ID3\4\0\x10" + ID3V2[6:] + b"3DI\4\0\x10" + ID3V2[6:10] + bare_mp3,
        "ape-tag.flac": whole["a.flac"] + ape_tag(),
        **{"tag-last" + name[1:]: sound + ID3V1 for name, sound in whole.items()},
    }


if __name__ == "__main__":
    for kind in (images, sounds):
        Path(sys.argv[1], kind.__name__).mkdir()
        for file_name, content in kind().items():
            Path(sys.argv[1], kind.__name__, file_name).write_bytes(content)
