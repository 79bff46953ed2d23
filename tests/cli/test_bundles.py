import json
import os
import subprocess
import zipfile

import bundles
from support import BLUE, FIXTURES, RED, ToolTest, data_uri, effect, ref, sha256, textures_of


class Bundles(ToolTest):
    def pack_sample(self):
        self.write("a.json", effect(data_uri(RED), data_uri(BLUE), data_uri(RED)))
        self.run_tool("pack", "a.json")

    def test_the_layout_is_the_documented_one(self):
        self.pack_sample()
        subprocess.run(["unzip", "-tq", self.dir / "a.nebula"], check=True, capture_output=True)
        images = sorted([RED, BLUE], key=sha256)
        with zipfile.ZipFile(self.dir / "a.nebula") as bundle:
            self.assertEqual(bundle.namelist(),
                             ["manifest.json", "system.json", *(f"assets/{sha256(image)}" for image in images)])
            self.assertEqual({(entry.compress_type, entry.date_time, entry.external_attr >> 16)
                              for entry in bundle.infolist()}, {(0, (1980, 1, 1, 0, 0, 0), 0o100644)})
            self.assertEqual(json.loads(bundle.read("manifest.json")), {
                "bundleVersion": 1, "systemRef": ref(bundle.read("system.json"))["$ref"],
                "assets": [{"ref": ref(image)["$ref"], "mime": "image/png", "bytes": len(image)} for image in images]})

    def test_the_bytes_are_those_of_the_released_bundle_in_any_setting(self):
        inputs = [FIXTURES / "schema/v0/inline.json", FIXTURES / "effects"]
        for index, (zone, umask, jobs) in enumerate([("UTC", 0o022, 1), ("<+14>-14", 0o077, 2), ("EST5EDT", 0, 8)]):
            self.run_tool("pack", *inputs, "-o", f"out{index}", "-j", jobs, env={"TZ": zone}, umask=umask)
            self.assertEqual(self.read(f"out{index}/inline.nebula"), (FIXTURES / "bundles/v1.nebula").read_bytes())

    def test_bundles_zipped_again_by_zip_keep_their_identity(self):
        self.pack_sample()
        self.run_tool("unpack", "a.nebula")
        for command in ["cd a && zip -qr9 ../b.zip .", "cd a && zip -qr - . | cat > ../b.zip", "zip -qr b.zip a",
                        "cd a && zip -qr -fz ../b.zip .", "python3 -m zipfile -c b.zip a"]:
            with self.subTest(command):
                subprocess.run("rm -f b.zip && " + command, shell=True, check=True, cwd=self.dir)
                self.run_tool("pack", "b.zip")
                self.assertEqual(self.read("b.nebula"), self.read("a.nebula"))

    def test_archives_as_people_make_them_are_accepted(self):
        for name, data in bundles.SOUND.items():
            with self.subTest(name):
                self.run_tool("unpack", "-", "-o", name, input=data)
                self.assertEqual({file: self.read(f"{name}/{file}") for file in self.files(name)},
                                 dict(bundles.entries()))

    def test_older_forms_in_a_bundle_become_refs(self):
        for name, (data, texture) in bundles.OLDER_FORMS.items():
            with self.subTest(name):
                self.run_tool("export", "-", "--mode", "refs", "-o", name, input=data)
                self.assertEqual(textures_of(json.loads(self.read(f"{name}/system.json"))), [ref(texture)])

    def test_each_damaged_bundle_is_refused_with_its_cause(self):
        for name, (data, code, words) in bundles.DAMAGED.items():
            with self.subTest(name):
                self.write("a.nebula", data)
                self.assert_refused(code, "unpack", "a.nebula", says=words)
                self.assert_refused(code, "migrate", "a.nebula", "-o", "b.json", says=words)

    def test_a_bundle_cut_off_at_every_length_is_refused(self):
        whole = (FIXTURES / "bundles/v1.nebula").read_bytes()
        for length in range(len(whole)):
            self.write(f"cut/{length:05}.nebula", whole[:length])
        found = self.diagnostics("unpack", "cut", "-o", "out")
        self.assertEqual(len(found), len(whole))
        self.assertIn("empty", found[0]["message"])
        self.assertEqual({(entry["code"], "cut off" in entry["message"]) for entry in found[1:]},
                         {("bundle-damaged", True)})
        self.assertFalse((self.dir / "out").exists())

    def test_an_unpacked_bundle_is_verified_too(self):
        self.pack_sample()
        self.run_tool("unpack", "a.nebula")
        self.write("a/notes.txt", "other files do no harm")
        self.run_tool("verify", "a")
        self.write(f"a/assets/{sha256(RED)}", BLUE)
        self.assert_refused("hash-mismatch", "verify", "a")
        os.remove(self.dir / f"a/assets/{sha256(RED)}")
        self.assert_refused("bundle-missing-asset", "verify", "a")

    def test_unpack_refuses_a_plain_effect(self):
        self.write("a.json", effect())
        self.assert_refused("not-a-bundle", "unpack", "a.json")
