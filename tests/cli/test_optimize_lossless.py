"""nebula-optimize with no quality: the same pixels in fewer bytes."""
import base64
import random
import struct
import subprocess
import zlib

from optimizing import OptimizeTest
from support import ROOT, data_uri, png, png_chunk, ref
from textures import chunks_of, glow, image, rgba_of, sparks

CHANCE = random.Random(5)
GAMMA = (b"gAMA", struct.pack(">I", 45455))
PRIMARIES = (b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000))
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4"/></svg>'
JPEG = (ROOT / "fixtures/images/baseline.jpg").read_bytes()


def with_colours(count, alpha=lambda index: 255):
    palette = [(index, 255 - index, index * 7 % 256, alpha(index)) for index in range(count)]
    return image(37, lambda x, y: CHANCE.choice(palette), height=21)


def exif(orientation, order):
    entry = struct.pack(order + "HIHHHIHH", 42, 8, 1, 0x112, 3, 1, orientation, 0)
    return (b"II" if order == "<" else b"MM") + entry + bytes(4)


def with_segment(code, data):
    return JPEG[:2] + bytes([255, code]) + struct.pack(">H", len(data) + 2) + data + JPEG[2:]


KINDS = {
    "grey": glow(48),
    "white with alpha": glow(48, paint=lambda level: (255, 255, 255, level)),
    "grey with alpha": glow(48, paint=lambda level: (level, level, level, 255 - level)),
    "colour under zero alpha": image(40, lambda x, y: (6 * x, 6 * y, 3 * (x + y), 255 * (x > 19))),
    "every channel": image(40, lambda x, y: (6 * x, 6 * y, x * y % 256, 3 * (x + y))),
    **{f"{count} colours": with_colours(count) for count in [2, 3, 16, 17, 256]},
    "a translucent palette": with_colours(9, lambda index: min(40 * index, 255)),
}


class Lossless(OptimizeTest):
    def optimized(self, texture, *flags):
        self.write("a.json", sparks(texture))
        [report] = self.optimize("a.json", *flags)
        [asset] = self.assets_in("a.nebula")
        return asset, report["textures"][0].get("note", "")

    def test_every_kind_of_image_keeps_its_pixels_and_shrinks(self):
        for name, texture in KINDS.items():
            for formats in ["png", "webp,png"]:
                with self.subTest(name, formats=formats):
                    asset, _ = self.optimized(texture, "--formats", formats)
                    self.assertEqual(rgba_of(asset), rgba_of(texture))
                    self.assertLess(len(asset), len(texture))
                    self.assertTrue(formats != "png" or asset.startswith(b"\x89PNG"))

    def test_an_asset_never_grows(self):
        best = subprocess.run(["cwebp", "-quiet", "-q", "50", "-o", "-", "--", "-"], input=glow(48), check=True,
                              capture_output=True).stdout
        self.assertEqual(self.optimized(best)[0], best)
        self.assertEqual(self.optimized(best, "--formats", "png")[0], best)

    def test_what_no_look_reads_is_stripped(self):
        asset, _ = self.optimized(glow(48, (b"tEXt", b"Comment\0" + b"x" * 99), GAMMA), "--formats", "png")
        self.assertEqual(set(chunks_of(asset)), {b"IHDR", b"IDAT", b"IEND"})
        noted = with_segment(0xe1, b"Exif\0\0" + exif(1, "<"))
        self.assertEqual(self.optimized(noted)[0], self.optimized(JPEG)[0])

    def test_what_gpu_renderer_reads_is_kept(self):
        for chunks in [[GAMMA, PRIMARIES], [(b"gAMA", struct.pack(">I", 100000))], [(b"iCCP", b"name\0\0profile")]]:
            with self.subTest(chunks[0][0]):
                asset, note = self.optimized(glow(48, *chunks))
                self.assertLessEqual(set(chunks), set(chunks_of(asset).items()))
                self.assertIn("colour profile", note)

    def test_what_a_browser_may_show_otherwise_is_left_with_the_reason(self):
        header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 64, 64, 16, 0, 0, 0, 0))
        deep = png()[:8] + header + png_chunk(b"IDAT", zlib.compress(bytes(129 * 64), 0)) + png_chunk(b"IEND", b"")
        cases = [(deep, "8 bits"), (glow(48, (b"acTL", struct.pack(">II", 1, 0))), "animated"),
                 (glow(48, (b"eXIf", exif(6, ">"))), "orientation"), (glow(48, (b"eXIf", exif(8, "<"))), "orientation")]
        for texture, reason in cases:
            with self.subTest(reason):
                asset, note = self.optimized(texture)
                self.assertEqual(asset, texture)
                self.assertIn(reason, note)
        asset, note = self.optimized(data_uri(SVG, "image/svg+xml"))
        self.assertEqual(asset, SVG)
        self.assertIn("image/svg+xml", note)
        turning = b"Exif\0\0" + exif(6, ">")
        self.assertIn(turning, self.optimized(with_segment(0xe1, turning))[0])

    def test_an_image_that_is_also_the_users_own_data_is_left(self):
        self.write("a.json", {**sparks(KINDS["grey"]), "thumbnail": ref(KINDS["grey"])})
        self.optimize("a.json")
        self.assertEqual(self.assets_in("a.nebula"), [KINDS["grey"]])

    def test_a_damaged_or_huge_texture_fails_its_own_effect_alone(self):
        self.write("fx/cut.json", sparks(KINDS["grey"][:200], KINDS["3 colours"]))
        self.write("fx/good.json", sparks(KINDS["3 colours"]))
        self.write("fx/huge.json", sparks(png(9000, 1)))
        sources = {name: self.read("fx/" + name) for name in self.files("fx")}
        for flags in [[], ["--quality", 40, "--size", 64]]:
            cut, good, huge = self.optimize("fx", "-o", "out", *flags, status=1)
            self.assertEqual([[found["code"] for found in file["diagnostics"]] for file in [cut, good, huge]],
                             [["image-damaged"], [], ["limit-exceeded"]])
            self.assertEqual(cut["diagnostics"][0]["pointer"], "/emitters/0/initializers/0/properties/texture")
            self.assertEqual(self.files("out"), ["good.nebula", "good.proof.json"])
        self.assertEqual({name: self.read("fx/" + name) for name in self.files("fx")}, sources)

    def test_no_source_is_replaced(self):
        self.write("a.json", sparks(KINDS["grey"]))
        self.run_tool("pack", "a.json")
        self.assert_refused("output-conflict", "optimize", "a.nebula", status=2)
        self.write("b.proof.json", sparks(KINDS["grey"]))
        self.assert_refused("output-conflict", "optimize", "a.json", "-o", "b.nebula", status=2, says="is no proof")

    def test_embedded_output_has_the_new_type_and_stdout_has_nothing_else(self):
        self.write("a.json", sparks(KINDS["grey"]))
        text = self.run_tool("optimize", "a.json", "--mode", "embed", "--formats", "webp", "-o", "-").stdout.decode()
        self.assertTrue(text.startswith("{") and text.endswith("}\n"))
        asset = base64.b64decode(text.split("data:image/webp;base64,")[1].split('"')[0])
        self.assertEqual(rgba_of(asset), rgba_of(KINDS["grey"]))
        self.assertEqual(self.files(), ["a.json"])
