"""Builds bundles with Python's zipfile: as people make them, and damaged in each known way.

Run as a script, it prints the cases as JSON, for the tests of @nebula/bundle.
"""
import base64
import io
import json
import struct
import warnings
import zipfile

from support import BLUE, RED, data_uri, effect, ref, sha256

SYSTEM = json.dumps({"version": 3, **effect(ref(RED))}).encode()
ASSET = f"assets/{sha256(RED)}"
LISTED = {"ref": ref(RED)["$ref"], "mime": "image/png", "bytes": len(RED)}
FLAGS, METHOD, SIZE = 6, 8, 22  # offsets in an entry's own header


def entries(system=SYSTEM, asset=RED, **changes):
    manifest = {"bundleVersion": 1, "systemRef": ref(SYSTEM)["$ref"], "assets": [LISTED], **changes}
    return [("manifest.json", json.dumps(manifest).encode()), ("system.json", system), (ASSET, asset)]


class Pipe(io.BytesIO):
    """With no way back to an entry's header, zipfile writes data descriptors."""

    def seek(self, *_):
        raise OSError


def archive(files, method=zipfile.ZIP_STORED, comment=b"", zip64=False, piped=False):
    buffer = Pipe() if piped else io.BytesIO()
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


def holding(system):
    """A bundle that is whole, whatever its system.json says."""
    system = system if isinstance(system, bytes) else json.dumps(system).encode()
    return archive(entries(system, systemRef=ref(system)["$ref"]))


LITTER = ["__MACOSX/._system.json", "assets/._a", ".DS_Store", "assets/Thumbs.db", "desktop.ini", "Icon\r",
          "__MACOSX/._Icon\r", "assets/.directory", "system.json:Zone.Identifier"]

SOUND = {
    "stored": archive(entries()),
    "deflated and reversed": archive(entries()[::-1], zipfile.ZIP_DEFLATED),
    "folder entries": archive([("assets/", b""), *entries()]),
    "comment": archive(entries(), comment=b"made by hand"),
    "zip64": archive(entries(), zip64=True),
    "data descriptors": archive(entries(), zipfile.ZIP_DEFLATED, piped=True),
    "unknown extra field": archive((entry_info(name, extra=b"\xfe\xca\2\0hi"), data) for name, data in entries()),
    "backslashes": archive((name.replace("/", "\\"), data) for name, data in entries()),
    "wrapped, with litter": archive([*((f"fire/{name}", data) for name, data in entries()),
                                     *((name, b"x") for name in LITTER)]),
}

# name: (bytes, the texture that the effect uses)
OLDER_FORMS = {
    "data URI": (holding(effect(data_uri(BLUE))), BLUE),
    "URL that names its hash": (holding(effect(f"https://example.com/{ASSET}.png")), RED),
    "textureRef": (holding(json.dumps(effect({"hash": sha256(RED)})).replace('"texture"', '"textureRef"').encode()),
                   RED),
    "editor's wrapper": (holding({"particleSystemState": effect(ref(RED))}), RED),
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
    "shorter than its length": (with_last_entry(archive(entries(), zipfile.ZIP_DEFLATED), SIZE, "<I", len(RED) + 1),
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
    "duplicate key in manifest": (archive([("manifest.json", b'{"bundleVersion":1,"bundleVersion":1}')]),
                                  "bundle-bad-manifest", "bundleVersion"),
    "system is no JSON": (holding(b'{"emitters": ['), "syntax", ""),
    "system is no UTF-8": (holding(b'{"emitters": [], "a": "\xff"}'), "bad-encoding", "UTF-8"),
    "system is no effect": (holding({"version": 3}), "not-an-effect", "emitters"),
    "duplicate key in system": (holding(b'{"emitters": [], "a": 1, "\\u0061": 2}'), "duplicate-key", '"a"'),
    "endless number": (holding(b'{"emitters": [], "a": 1e999}'), "non-finite-number", ""),
    "newer effect": (holding({"version": 99}), "newer-version", "v99"),
    "text as a version": (holding({"version": "3", "emitters": []}), "bad-version", "whole number"),
    "short ref": (holding(effect({"$ref": "sha256:12"})), "bad-ref", "sha256:12"),
    "missing beyond textures": (holding({**effect(), "extras": [ref(BLUE)]}), "asset-missing", sha256(BLUE)),
    "texture on a path": (holding(effect("img/dot.png")), "asset-missing", "img/dot.png"),
    "texture on the network": (holding(effect("https://example.com/a.png")), "asset-remote", "example.com"),
    "texture is a list": (holding(effect([1])), "bad-texture", "data URI"),
    "damaged data URI": (holding(effect("data:image/png;base64,Q=Q=")), "bad-data-uri", "decode"),
    "nested too deep": (holding(b'{"emitters": [], "a": ' + b"[" * 64 + b"]" * 64 + b"}"),
                        "limit-exceeded", "--max-nesting"),
    "too many assets": (archive(entries(assets=[LISTED] * 4097)), "limit-exceeded", "--max-assets"),
    "asset too large": (with_last_entry(archive(entries()), SIZE, "<I", 2**28 + 1),
                        "limit-exceeded", "--max-asset-bytes"),
    "bundle too large": (with_last_entry(archive(entries()), SIZE, "<I", 2**31),
                         "limit-exceeded", "--max-bundle-bytes"),
}

if __name__ == "__main__":
    print(json.dumps({"entries": dict(entries()), "sound": SOUND, "olderForms": OLDER_FORMS, "damaged": DAMAGED},
                     default=lambda data: {"base64": base64.b64encode(data).decode()}))
