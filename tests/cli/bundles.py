"""Builds bundles with Python's zipfile: as people make them, and damaged in each known way."""
import io
import json
import struct
import warnings
import zipfile

from support import BLUE, RED, effect, ref, sha256

SYSTEM = json.dumps({"version": 3, **effect(ref(RED))}).encode()
ASSET = f"assets/{sha256(RED)}"
LISTED = {"ref": ref(RED)["$ref"], "mime": "image/png", "bytes": len(RED)}
FLAGS, METHOD, SIZE = 6, 8, 22  # offsets in an entry's own header


def entries(system=SYSTEM, asset=RED, **changes):
    manifest = {"bundleVersion": 1, "systemRef": ref(SYSTEM)["$ref"], "assets": [LISTED], **changes}
    return [("manifest.json", json.dumps(manifest).encode()), ("system.json", system), (ASSET, asset)]


def archive(files, method=zipfile.ZIP_STORED, comment=b"", zip64=False):
    buffer = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(buffer, "w", method) as bundle:
        warnings.simplefilter("ignore")
        bundle.comment = comment
        for name, content in files:
            with bundle.open(name, "w", force_zip64=zip64) as entry:
                entry.write(content)
    return buffer.getvalue()


def entry_info(name, **fields):
    info = zipfile.ZipInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info


def with_last_entry(data, offset, layout, value):
    """Sets a field in both headers of the last entry. It stands two bytes later in the directory."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.rindex(b"PK\3\4") + offset, value)
    struct.pack_into(layout, data, data.rindex(b"PK\1\2") + offset + 2, value)
    return bytes(data)


def plus(name):
    return archive([*entries(), (name, b"x")])


LITTER = ["__MACOSX/._system.json", "assets/._a", ".DS_Store", "assets/Thumbs.db", "desktop.ini"]

SOUND = {
    "stored": archive(entries()),
    "deflated and reversed": archive(entries()[::-1], zipfile.ZIP_DEFLATED),
    "folder entries": archive([("assets/", b""), *entries()]),
    "comment": archive(entries(), comment=b"made by hand"),
    "zip64": archive(entries(), zip64=True),
    "unknown extra field": archive((entry_info(name, extra=b"\xfe\xca\2\0hi"), data) for name, data in entries()),
    "backslashes": archive((name.replace("/", "\\"), data) for name, data in entries()),
    "wrapped, with litter": archive([*((f"fire/{name}", data) for name, data in entries()),
                                     *((name, b"x") for name in LITTER)]),
}

# name: (bytes, code, words of the message)
DAMAGED = {
    "duplicate": (plus("system.json"), "bundle-duplicate-entry", "duplicate"),
    "duplicate by case": (plus("SYSTEM.json"), "bundle-duplicate-entry", "duplicate"),
    "duplicate by slash": (plus(ASSET.replace("/", "\\")), "bundle-duplicate-entry", "duplicate"),
    "absolute": (plus("/tmp/a"), "bundle-unsafe-entry", "absolute"),
    "drive": (plus("C:\\a"), "bundle-unsafe-entry", "absolute"),
    "parent": (plus("assets/../../a"), "bundle-unsafe-entry", ".."),
    "parent in litter": (plus("__MACOSX/../a"), "bundle-unsafe-entry", ".."),
    "control character": (plus("a\x1bb"), "bundle-unsafe-entry", "control"),
    "link": (archive([*entries()[:2], (entry_info(ASSET, external_attr=0o120777 << 16), RED)]),
             "bundle-unsafe-entry", "link"),
    "encrypted": (with_last_entry(archive(entries()), FLAGS, "<H", 1), "bundle-unsupported-entry", "encrypted"),
    "bzip2": (with_last_entry(archive(entries()), METHOD, "<H", 12), "bundle-unsupported-entry", "bzip2"),
    "lzma": (with_last_entry(archive(entries()), METHOD, "<H", 14), "bundle-unsupported-entry", "LZMA"),
    "wrong crc": (archive(entries()).replace(b"IDAT", b"IDAX"), "bundle-damaged", "CRC"),
    "inflates past its length": (
        with_last_entry(archive(entries(asset=bytes(10**7)), zipfile.ZIP_DEFLATED), SIZE, "<I", len(RED)),
        "bundle-damaged", "length"),
    "wrong length in manifest": (archive(entries(assets=[{**LISTED, "bytes": 1}])), "bundle-damaged", "length"),
    "wrong asset hash": (archive(entries(asset=BLUE)), "hash-mismatch", ASSET),
    "wrong system hash": (archive(entries(system=SYSTEM + b" ")), "hash-mismatch", "system.json"),
    "listed but missing": (archive(entries()[:2]), "bundle-missing-asset", ASSET),
    "referenced but missing": (archive(entries(assets=[])[:2]), "asset-missing", sha256(RED)),
    "unlisted": (plus("readme.txt"), "bundle-unlisted-entry", "readme.txt"),
    "no manifest": (archive(entries()[1:]), "not-a-bundle", "manifest.json"),
    "no entries": (archive([]), "not-a-bundle", "manifest.json"),
    "manifest is no JSON": (archive([("manifest.json", b"{"), *entries()[1:]]), "bundle-bad-manifest", "line 1"),
    "listed twice": (archive(entries(assets=[LISTED, LISTED])), "bundle-bad-manifest", "twice"),
    "fractional version": (archive(entries(bundleVersion=1.5)), "bundle-bad-manifest", "bundleVersion"),
    "newer version": (archive(entries(bundleVersion=2)), "bundle-newer-version", "newer"),
    "too many assets": (archive(entries(assets=[LISTED] * 4097)), "limit-exceeded", "--max-assets"),
    "asset too large": (with_last_entry(archive(entries()), SIZE, "<I", 2**28 + 1),
                        "limit-exceeded", "--max-asset-bytes"),
    "bundle too large": (with_last_entry(archive(entries()), SIZE, "<I", 2**31),
                         "limit-exceeded", "--max-bundle-bytes"),
}
