"""Shared assets, checking that bundles are fresh, and unpacking to edit."""
import json
import zipfile

from support import BLUE, FIXTURES, RED, ToolTest, data_uri, effect, ref, sha256, textures_of


class SharedAssets(ToolTest):
    def export(self, *flags):
        self.write("fx/a.json", effect(data_uri(RED)))
        self.write("fx/sub/b.json", effect(data_uri(RED), data_uri(BLUE)))
        self.run_tool("export", "fx", "--mode", "refs", "--shared-assets", "-o", "out", *flags)

    def assert_packs_as_its_source(self):
        self.run_tool("pack", "fx", "-o", "packed")
        for name in ["a", "sub/b"]:
            self.assertEqual(self.run_tool("pack", f"out/{name}", "-o", "-").stdout, self.read(f"packed/{name}.nebula"))
        self.run_tool("verify", "out", "--no-step")

    def test_each_asset_is_written_once_and_found_again(self):
        self.export()
        assets = sorted(f"assets/{sha256(image)}" for image in [RED, BLUE])
        self.assertEqual(self.files("out"), ["a/system.json", *assets, "sub/b/system.json"])
        self.assertEqual(textures_of(self.read_json("out/sub/b/system.json")), [ref(RED), ref(BLUE)])
        self.assert_packs_as_its_source()

    def test_urls_lead_to_the_shared_folder(self):
        self.export("--base-url", "/fx")
        self.assertEqual(textures_of(self.read_json("out/sub/b/system.json"))[0], f"/fx/assets/{sha256(RED)}.png")
        self.assertEqual(self.read(f"out/assets/{sha256(RED)}.png"), RED)
        self.assert_packs_as_its_source()

    def test_a_path_does_not_reach_the_shared_folder(self):
        self.write("out/assets/private.png", RED)
        self.write("out/a/system.json", effect("private.png"))
        self.assert_refused("asset-missing", "pack", "out/a")

    def test_it_needs_refs(self):
        self.write("a.json", effect())
        self.assertIn("--mode refs", self.run_tool("export", "a.json", "--shared-assets", status=2).messages)


class Check(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("fx/dot.png", RED)
        self.write("fx/a.json", effect("dot.png"))

    def assert_stale(self, says, output="out"):
        self.assert_refused("bundle-stale", "pack", "fx", "-o", output, "--check", status=4, says=says)

    def test_a_missing_changed_or_damaged_bundle_exits_4_and_nothing_is_written(self):
        self.assert_stale("missing")
        self.run_tool("pack", "fx", "-o", "out")
        packed = self.read("out/a.nebula")
        self.run_tool("pack", "fx", "-o", "out", "--check")
        self.write("fx/dot.png", BLUE)
        self.assert_stale("asset")
        self.write("fx/dot.png", RED)
        self.write("fx/a.json", effect("dot.png", "dot.png"))
        self.assert_stale("stale")
        self.assertEqual(self.read("out/a.nebula"), packed)
        self.write("out/a.nebula", packed[:50])
        self.assert_stale("does not open")

    def test_a_bundle_beside_its_source_is_checked_too(self):
        self.run_tool("pack", "fx", "-o", "fx")
        self.run_tool("pack", "fx", "-o", "fx", "--check")
        self.write("fx/dot.png", BLUE)
        self.assert_stale("stale", "fx")

    def test_zipping_again_and_reformatting_the_source_are_no_change(self):
        self.run_tool("pack", "fx/a.json", "-o", "plain.nebula")
        with zipfile.ZipFile(self.dir / "plain.nebula") as old:
            with zipfile.ZipFile(self.dir / "a.nebula", "w", zipfile.ZIP_DEFLATED) as new:
                for name in reversed(old.namelist()):
                    new.writestr(name, old.read(name))
        self.write("fx/a.json", json.dumps(effect("dot.png")))
        self.run_tool("pack", "fx/a.json", "--check")

    def test_standard_output_cannot_be_checked(self):
        self.run_tool("pack", "fx/a.json", "-o", "-", "--check", status=2)


class Editable(ToolTest):
    def unpack(self, document):
        self.write("source.json", document)
        self.run_tool("pack", "source.json", "-o", "a.nebula")
        self.run_tool("unpack", "a.nebula", "--editable")

    def assert_packs_again(self, folder, bundle):
        self.assertEqual(self.run_tool("pack", folder, "-o", "-").stdout, self.read(bundle), folder)

    def test_the_json_is_indented_and_the_images_have_names(self):
        document = effect(data_uri(RED), data_uri(BLUE), data_uri(RED))
        self.unpack(document)
        names = ["assets/emitter-0.png", "assets/emitter-0_2.png"]
        self.assertEqual(self.files("a"), [*names, "system.json"])
        self.assertEqual(textures_of(self.read_json("a/system.json")), [*names, names[0]])
        self.assertEqual(self.read("a/system.json").decode(),
                         json.dumps(self.read_json("a/system.json"), indent=2) + "\n")
        self.assert_packs_again("a", "a.nebula")

    def test_an_edited_image_is_packed(self):
        self.unpack(effect(data_uri(RED)))
        self.write("a/assets/emitter-0.png", BLUE)
        self.run_tool("pack", "a")
        with zipfile.ZipFile(self.dir / "a.nebula") as bundle:
            self.assertEqual(bundle.read(f"assets/{sha256(BLUE)}"), BLUE)

    def test_what_a_path_cannot_name_is_kept(self):
        self.write(f"assets/{sha256(RED)}", RED)
        self.unpack({**effect(data_uri(b"not an image", "image/ktx2"), {**ref(RED), "note": 1}), "mine": ref(RED)})
        self.assert_packs_again("a", "a.nebula")

    def test_each_of_our_effects_packs_again_to_the_same_bundle(self):
        self.run_tool("pack", FIXTURES / "effects", "-o", "packed")
        self.run_tool("unpack", "packed", "--editable", "-o", "edit")
        self.assertGreater(len(self.files("packed")), 3)
        for name in self.files("packed"):
            self.assert_packs_again("edit/" + name.removesuffix(".nebula"), "packed/" + name)

    def test_an_unpacked_bundle_is_not_broken(self):
        self.unpack(effect())
        self.run_tool("unpack", "a.nebula", "-o", "b")
        self.assert_refused("output-conflict", "unpack", "a.nebula", "--editable", "-o", "b", status=2)
