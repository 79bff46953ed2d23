"""What earlier releases stored still works, and their flags, exit codes and report fields are all still here."""
import json
import shutil
import sys
import zipfile
from pathlib import Path

from interface import fields_in, flags_in

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "cli"))

from pictures import Picture  # noqa: E402
from support import ROOT, ToolTest, native_only, sha256  # noqa: E402


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def entries_of(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


class Frozen(ToolTest):
    def test_no_file_of_a_release_has_changed(self):
        listed = dict(reversed(line.split()) for line in (HERE / "FROZEN.sha256").read_text().splitlines())
        found = {f"{interface.parent.name}/{name}": sha256(content) for interface in HERE.glob("*/interface.json")
                 for name, content in files_in(interface.parent).items()}
        self.assertEqual(found, listed)


class ReleaseChecks:
    """Runs today's tools in a copy of what `release` stored."""
    release = None

    def setUp(self):
        super().setUp()
        self.stored = HERE / self.release / "stored"
        self.promised = json.loads((HERE / self.release / "interface.json").read_text())
        self.copy_stored_files()

    def copy_stored_files(self):
        shutil.rmtree(self.dir)
        shutil.copytree(self.stored, self.dir)

    def assert_holds(self, found, stored, place=""):
        """`found` has all that `stored` has. Its objects may have further keys."""
        if isinstance(stored, dict):
            for key, value in stored.items():
                self.assertIn(key, found, place)
                self.assert_holds(found[key], value, f"{place}/{key}")
        else:
            self.assertEqual(found, stored, place)

    def test_no_flag_is_gone(self):
        for tool, flags in self.promised["flags"].items():
            with self.subTest(tool):
                self.assertEqual(set(flags) - flags_in(self.run_tool(tool, "--help").stdout.decode()), set())

    def test_no_diagnostic_code_is_gone(self):
        contracts = json.loads((ROOT / "libnebula/contracts/contracts.json").read_text())
        self.assertEqual(set(self.promised["codes"]) - {entry["code"] for entry in contracts["diagnostics"]}, set())

    def test_each_command_keeps_its_exit_code_and_report_fields(self):
        for promise in self.promised["commands"]:
            with self.subTest(promise["command"]):
                self.copy_stored_files()
                report = self.run_tool(*promise["command"].split(), "--json", status=promise["exit"]).stdout
                self.assertEqual(set(promise["fields"]) - fields_in(json.loads(report or "null")), set())

    @native_only("the stored digests are the native build's")
    def test_every_stored_form_has_the_same_particles(self):
        digests = self.promised["digestsAtStep45"]
        forms = {f"bundles/{name}.nebula": name for name in digests}
        forms |= {"unpacked": "modules", "refs": "classic", "embed.json": "lempo"}
        for path, name in forms.items():
            with self.subTest(path):
                [report] = json.loads(self.run_tool("step", path, "--at", 45, "--json").stdout)["files"]
                self.assertEqual(report["steps"][0]["digest"], digests[name])

    def test_a_bundle_unpacks_to_the_same_files(self):
        self.run_tool("unpack", "bundles/modules.nebula", "-o", "out")
        self.assertEqual(files_in(self.dir / "out"), files_in(self.stored / "unpacked"))

    def test_packing_again_gives_bundles_of_the_same_identity(self):
        self.run_tool("pack", "effects", "-o", "out")
        for name in self.promised["digestsAtStep45"]:
            self.assertEqual(entries_of(self.dir / f"out/{name}.nebula"),
                             entries_of(self.stored / f"bundles/{name}.nebula"), name)

    def test_the_goldens_pass(self):
        self.run_tool("verify", "bundles", "--golden", "goldens", "--tolerance", 0)

    def test_the_config_gives_its_roots_target_and_grades(self):
        found = self.diagnostics("verify", "effects/modules.json", "--no-step", status=0)
        self.assertIn(("target-rejects", "info"), [(entry["code"], entry["severity"]) for entry in found])
        (self.dir / "nebula.config.json").unlink()
        self.assertEqual(self.diagnostics("pack", "effects/modules.json")[0]["code"], "asset-missing")

    def test_a_dump_has_the_same_records(self):
        dump = self.run_tool("step", "bundles/classic.nebula", "--at", 3, "--dump", "-").stdout
        self.assert_holds(json.loads(dump), self.read_json("dump.jsonl"))

    def test_a_sheet_has_the_same_pixels_and_description(self):
        pixels, description = Picture(self.read("sheet/spark.png")).rows, self.read_json("sheet/spark.sheet.json")
        shutil.rmtree(self.dir / "sheet")
        self.run_tool(*self.promised["sheetCommand"].split())
        self.assertTrue(Picture(self.read("sheet/spark.png")).rows == pixels, "the pixels differ")
        self.assert_holds(self.read_json("sheet/spark.sheet.json"), description)


class Commit4ca3209(ReleaseChecks, ToolTest):
    release = "4ca3209"
