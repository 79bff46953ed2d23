import json
import os
import zipfile

from support import (BLUE, FIXTURES, RED, ToolTest, data_uri, effect, png, png_chunk, ref, sha256, textures_of)


class AssetForms(ToolTest):
    def packed(self, *arguments):
        self.run_tool("pack", *arguments, "-o", "out.nebula")
        with zipfile.ZipFile(self.dir / "out.nebula") as bundle:
            return json.loads(bundle.read("system.json")), json.loads(bundle.read("manifest.json"))["assets"]

    def test_every_form_becomes_one_ref_at_every_version(self):
        for name in ["fx/img/red dot.png", "fx/assets/b.png", "public/c.png", f"fx/assets/{sha256(RED)}"]:
            self.write(name, RED)
        forms = [data_uri(RED), "./img/red%20dot.png?v=2", "img\\red dot.png", "b.png", "/c.png", "../public/c.png",
                 ref(RED), f"https://cdn.example/assets/{sha256(RED)}.png"]
        for version in range(4):
            self.write("fx/a.json", {"version": version, **effect(*forms)})
            system, assets = self.packed("fx/a.json", "--asset-root", "public")
            self.assertEqual(textures_of(system), [ref(RED)] * len(forms))
            self.assertEqual(assets, [{"ref": ref(RED)["$ref"], "mime": "image/png", "bytes": len(RED)}])

    def test_texture_ref_wins_over_texture(self):
        self.write(f"assets/{sha256(BLUE)}", BLUE)
        for written in [sha256(BLUE), ref(BLUE)["$ref"]]:
            document = effect(data_uri(RED))
            document["emitters"][0]["initializers"][0]["properties"]["textureRef"] = {"hash": written}
            system, assets = self.packed(self.write("a.json", document))
            self.assertEqual(system["emitters"][0]["initializers"][0]["properties"], {"texture": ref(BLUE)})
            self.assertEqual(len(assets), 1)

    def test_a_ref_anywhere_is_an_asset_and_other_text_is_not(self):
        self.write(f"assets/{sha256(BLUE)}", BLUE)
        document = {"version": 3, "emitters": [], "mine": [ref(BLUE), data_uri(RED), {"$ref": "#/definitions/a"}]}
        system, assets = self.packed(self.write("a.json", document))
        self.assertEqual((system, [entry["ref"] for entry in assets]), (document, [ref(BLUE)["$ref"]]))

    def test_the_bytes_tell_the_type_before_the_label_does(self):
        for data, label, expected in [(RED, "image/jpeg", "image/png"), (b"mystery", "image/ktx2", "image/ktx2")]:
            _, assets = self.packed(self.write("a.json", effect(data_uri(data, label))))
            self.assertEqual(assets[0]["mime"], expected)

    def test_each_unusable_texture_is_named_where_it_stands(self):
        self.write("notes.png", "a password")
        for texture, code in [("absent.png", "asset-missing"), (ref(RED), "asset-missing"), (7, "bad-texture"),
                              ("https://example.test/a.png", "asset-remote"), ("notes.png", "asset-not-media"),
                              ({"$ref": "sha256:ABC"}, "bad-ref"), ("data:image/png;base64,Q=Q=", "bad-data-uri")]:
            self.write("a.json", {"particleSystemState": effect(texture)})
            found = self.assert_refused(code, "pack", "a.json")
            self.assertEqual(found["pointer"], "/particleSystemState/emitters/0/initializers/0/properties/texture")
            line = self.read("a.json").decode().splitlines()[found["line"] - 1]
            self.assertTrue(line[found["column"] - 1:].startswith('"texture"'))

    def test_a_changed_asset_stops_even_migrate(self):
        self.write(f"assets/{sha256(RED)}", BLUE)
        self.write("a.json", effect(ref(RED)))
        self.assert_refused("hash-mismatch", "migrate", "a.json", "-o", "b.json")

    def test_nothing_outside_the_folders_is_read(self):
        secret = self.write("private/photo.png", RED)
        self.write(f"private/{sha256(RED)}", RED)
        self.write("fx/a.json", "")
        os.symlink(secret, self.dir / "fx/link.png")
        os.symlink(secret.parent, self.dir / "fx/assets")
        for texture, code in [("../private/photo.png", "asset-outside"), ("%2e%2e/private/photo.png", "asset-outside"),
                              ("link.png", "asset-outside"), ("photo.png", "asset-missing"),
                              (str(secret), "asset-missing"), (ref(RED), "asset-missing")]:
            self.write("fx/a.json", effect(texture))
            self.assert_refused(code, "pack", "fx/a.json")

    def test_embedding_warns_above_two_megabytes(self):
        for size, expected in [(2_000_000, []), (2_000_001, ["embed-large"])]:
            self.write("a.json", effect(data_uri(RED.ljust(size))))
            found = self.diagnostics("export", "a.json", "--mode", "embed", status=0)
            self.assertEqual([entry["code"] for entry in found], expected)

    def test_a_base_url_gives_plain_urls_and_extensions(self):
        self.write("a.json", effect(data_uri(RED)))
        self.run_tool("export", "a.json", "--mode", "refs", "--base-url", "/fx/")
        self.assertEqual(textures_of(self.read_json("a/system.json")), [f"/fx/assets/{sha256(RED)}.png"])
        self.assertEqual(self.files("a"), [f"assets/{sha256(RED)}.png", "system.json"])

    def test_each_limit_names_its_flag_and_admits_what_is_just_inside(self):
        size = len(self.write("a.json", effect(data_uri(RED), data_uri(png(3, 3)))).read_bytes())
        for flag, needed in [("--max-document-bytes", size), ("--max-nesting", 7), ("--max-assets", 2),
                             ("--max-asset-bytes", max(len(RED), len(png(3, 3)))), ("--max-texture-size", 3)]:
            self.assert_refused("limit-exceeded", "verify", "a.json", flag, needed - 1, says=flag)
            self.run_tool("verify", "a.json", flag, needed)


class DamagedImages(ToolTest):
    def test_sound_images_pass(self):
        images = [path.read_bytes() for path in (FIXTURES / "images").iterdir()]
        self.assertGreaterEqual(len(images), 5)
        self.write("a.json", effect(*map(data_uri, [RED, *images])))
        self.assertEqual(self.diagnostics("verify", "a.json", "--strict", status=0), [])

    def test_verify_names_the_damage_that_pack_lets_through(self):
        jpeg, webp = ((FIXTURES / "images" / name).read_bytes() for name in ["baseline.jpg", "lossless.webp"])
        for data, cause in [(RED[:-12], "cut off"), (RED[:45], "cut off"), (RED[:-13] + b"?" + RED[-12:], "CRC"),
                            (RED[:33] + png_chunk(b"IDAT", b"junk") + RED[-12:], "do not decode"),
                            (RED[:43] + b"?" + RED[44:], "do not decode"),
                            (jpeg[:-20], "cut off"), (webp[:-9], "WebP"), (b"text", "not an image")]:
            self.write("a.json", effect(data_uri(data)))
            self.run_tool("pack", "a.json")
            self.assert_refused("image-damaged", "verify", "a.nebula", says=cause)

    def test_more_rows_than_an_image_has_room_for_are_passed_over_as_in_a_browser(self):
        self.write("a.json", effect(data_uri(png(1, 1, rows=b"\0\xff\xff\xff\xff" + bytes(20_000_000)))))
        self.assertEqual(self.diagnostics("verify", "a.json", "--strict", status=0), [])

    def test_an_empty_texture_fails_only_under_strict(self):
        self.write("a.json", effect(""))
        self.assert_refused("texture-empty", "verify", "a.json", status=0)
        self.assert_refused("texture-empty", "verify", "a.json", "--strict")
