"""Credits go from the config into a bundle, and follow their assets."""
import json

from optimizing import SMALL, OptimizeTest
from support import sha256
from textures import glow, sparks

FIRST, SECOND = glow(32), glow(32, seed=2)
BY_PATH = {"license": "CC0-1.0", "author": 'Zoë "<Z>"', "source": "https://example.com/?a=1&b=2"}
BY_HASH = {"license": "CC-BY-4.0"}


class Credits(OptimizeTest):
    def configure(self, credits):
        self.write("project/nebula.config.json", {"credits": credits})

    def setUp(self):
        super().setUp()
        self.write("project/art/first.png", FIRST)
        self.write("project/a.json", sparks(FIRST, SECOND))
        self.configure({"art/first.png": BY_PATH, "sha256:" + sha256(SECOND): {"licence": "CC-BY-4.0"}})

    def credits_in(self, bundle):
        return {asset["ref"]: asset.get("credit") for asset in self.json_in(bundle, "manifest.json")["assets"]}

    def test_they_are_in_the_manifest_and_nowhere_else(self):
        self.run_tool("pack", "project/a.json")
        self.assertEqual(self.credits_in("a.nebula"),
                         {"sha256:" + sha256(FIRST): BY_PATH, "sha256:" + sha256(SECOND): BY_HASH})
        self.configure({})
        self.run_tool("pack", "project/a.json", "-o", "bare.nebula")
        manifest = self.json_in("a.nebula", "manifest.json")
        for asset in manifest["assets"]:
            del asset["credit"]
        self.assertEqual(manifest, self.json_in("bare.nebula", "manifest.json"))
        self.assert_refused("bundle-stale", "pack", "project/a.json", "--check", status=4, says="credits")

    def test_they_outlast_the_config_unpacking_and_optimising(self):
        self.run_tool("pack", "project/a.json")
        self.run_tool("unpack", "a.nebula")
        [report] = self.optimize("a", "-o", "small.nebula", "--quality", 50, *SMALL)
        after = {texture["before"]["ref"][7:]: texture["after"]["ref"] for texture in report["textures"]}
        expected = {after[sha256(FIRST)]: BY_PATH, after[sha256(SECOND)]: BY_HASH}
        self.assertNotIn("sha256:" + sha256(FIRST), expected)
        self.assertEqual(self.credits_in("small.nebula"), expected)

        listed = json.loads(self.run_tool("inspect", "small.nebula", "--credits", "--json").stdout)["files"][0]
        self.assertEqual({asset["ref"]: asset["credit"] for asset in listed["assets"]}, expected)
        self.assertIn('by Zoë "<Z>", under CC0-1.0, from https://example.com/?a=1&b=2',
                      self.run_tool("inspect", "small.nebula", "--credits").stdout.decode())

    def test_two_files_that_become_one_keep_both_credits(self):
        twin = glow(32, (b"tEXt", b"Title\0twin"))
        self.write("project/a.json", sparks(FIRST, twin))
        self.configure({sha256(FIRST): {"author": "A", "license": "MIT"},
                        sha256(twin): {"author": "B", "license": "MIT"}})
        self.optimize("project/a.json")
        [credit] = self.credits_in("a.nebula").values()
        self.assertEqual((credit["license"], sorted(credit["author"].split("; "))), ("MIT", ["A", "B"]))

    def test_an_asset_with_none_is_listed_by_its_whole_hash(self):
        self.configure({"art\\first.png": BY_PATH})
        self.assertIn(f"sha256:{sha256(SECOND)} (image/png): no credit",
                      self.run_tool("inspect", "project/a.json", "--credits").stdout.decode())

    def test_a_wrong_entry_is_refused(self):
        self.write("outside.png", FIRST)
        for credits, says in [({"art/frist.png": BY_HASH}, "neither a hash nor a file"),
                              ({"sha256:12": BY_HASH}, "64 hex"),
                              ({"../outside.png": BY_HASH}, "not inside"),
                              ({"art/first.png": {"autor": "A"}}, "author"),
                              ({"art/first.png": {}}, "is not a credit"),
                              ({"art/first.png": BY_PATH, sha256(FIRST): BY_HASH}, "same bytes")]:
            self.configure(credits)
            self.assert_refused("bad-config", "pack", "project/a.json", says=says)
