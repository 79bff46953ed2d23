import json

from support import FIXTURES, ROOT, ToolTest, sha256

SCHEMA = FIXTURES / "schema"
CURRENT = json.loads((ROOT / "libnebula/contracts/contracts.json").read_text())["versions"]["schema"]


def inputs_of(version):
    return [path for path in sorted((SCHEMA / f"v{version}").glob("*.json")) if ".expected" not in path.name]


class SchemaFixtures(ToolTest):
    def test_every_version_has_fixtures_that_migrate_as_expected(self):
        for version in range(CURRENT + 1):
            self.assertNotEqual(inputs_of(version), [], f"version {version} has no fixtures")
            for path in inputs_of(version):
                with self.subTest(str(path)):
                    saved = json.loads(path.read_text())
                    self.assertEqual(saved.get("particleSystemState", saved).get("version", 0), version)
                    self.run_tool("migrate", path, "-o", "out.json")
                    expected = path.with_suffix(f".expected-v{CURRENT}.json")
                    self.assertEqual(json.loads(self.read("out.json"), object_pairs_hook=list),
                                     json.loads(expected.read_text(), object_pairs_hook=list))

    def test_released_fixtures_are_frozen(self):
        listed = dict(reversed(line.split()) for line in (FIXTURES / "FROZEN.sha256").read_text().splitlines())
        found = {str(path.relative_to(FIXTURES)): sha256(path.read_bytes())
                 for folder in ["schema", "bundles"] for path in (FIXTURES / folder).rglob("*") if path.is_file()}
        self.assertEqual(found, listed)

    def test_a_newer_version_is_refused_whole(self):
        for document in [{"version": 5, "emitters": []}, {"version": 5, "layers": []}]:
            self.write("a.json", document)
            self.assert_refused("newer-version", "migrate", "a.json", "-o", "b.json", says=(
                "This effect was made with a newer version (v5). This build supports up to v3. Update nebula."))

    def test_a_version_that_would_wrap_round_is_newer(self):
        self.write("a.json", {"version": 2**32 + 2, "emitters": []})
        self.assert_refused("newer-version", "pack", "a.json", says="v4294967298")

    def test_a_malformed_version_is_refused(self):
        for version in [-1, 2.7, "3", None, True, {}]:
            self.write("a.json", {"particleSystemState": {"version": version, "emitters": []}})
            found = self.assert_refused("bad-version", "pack", "a.json")
            self.assertEqual((found["pointer"], found["line"]), ("/particleSystemState/version", 3))
