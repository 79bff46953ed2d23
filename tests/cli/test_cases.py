"""Each row of tests/cases/*/expected.tsv is a command, its exit codes, a pattern for its output, and the reason."""
import csv
import os
import re
import subprocess

from support import BUILD, ROOT, ToolTest


class Cases(ToolTest):
    def check(self, folder):
        with (ROOT / "tests/cases" / folder / "expected.tsv").open() as table:
            cases = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertTrue(cases)
        env = {**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}", "OUT": str(self.dir),
               "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
        for case in cases:
            with self.subTest(case["command"], why=case["why"]):
                result = subprocess.run(["bash", "-o", "pipefail", "-c", case["command"]], env=env, text=True,
                                        cwd=ROOT / "tests/cases" / folder, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT)
                self.assertIn(str(result.returncode), case["exit"].split("|"), result.stdout)
                # A pattern that starts with ! must not match.
                found = re.search(case["prints"].removeprefix("!"), result.stdout.strip(), re.IGNORECASE)
                self.assertEqual(bool(found), not case["prints"].startswith("!"), result.stdout)

    def test_verify(self):
        self.check("verify")

    def test_files(self):
        self.check("files")
