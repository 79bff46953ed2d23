"""nebula-verify's reports for people: repeats that fold, and the summary for a pull request."""
import html
import re

from support import ToolTest, emitter, item

DRIFT = item("RandomDrift", driftX=1, driftY=1, driftZ=1)


def drifting(count=1, *more):
    return {"emitters": [emitter([item("Life", min=0.2)], [DRIFT, *more]) for _ in range(count)]}


class Repeats(ToolTest):
    def test_copies_of_a_warning_are_one_message_with_a_count_and_their_places(self):
        path = self.write("a.json", drifting(12))
        lines = [number for number, line in enumerate(path.read_text().splitlines(), 1) if "driftX" in line]
        result = self.run_tool("verify", "a.json")
        self.assertEqual(result.messages.count("warning[drift-keys-ignored]"), 1)
        self.assertRegex(result.messages, rf"^a.json:{lines[0]}:.*\(12 times\)\n")
        self.assertRegex(result.messages, rf"also at {lines[1]}:\d+, .* and 5 more\n")
        self.assertIn("12 warnings", result.stdout.decode())
        verbose = self.run_tool("verify", "a.json", "-v").messages
        self.assertEqual([int(line) for line in re.findall(r"(\d+):\d+\b", verbose)], lines)

    def test_reports_for_programs_keep_every_copy(self):
        self.write("a.json", drifting(12))
        self.assertEqual(len(self.diagnostics("verify", "a.json", status=0)), 12)
        self.assertEqual(self.run_tool("verify", "a.json", "--format", "github").stdout.count(b"::warning"), 12)

    def test_findings_that_say_different_things_stay_apart(self):
        self.write("a.json", drifting(1, item("Force", fx=1, fy=0, fz=0, colour=1, weight=1)))
        self.assertEqual(self.run_tool("verify", "a.json").messages.count("warning[key-ignored]"), 2)

    def test_each_file_keeps_its_own_message(self):
        for name in "ab":
            self.write(f"fx/{name}.json", drifting(2))
        self.assertEqual(re.findall(r"(?m)^(\S+?):.*\(2 times\)", self.run_tool("verify", "fx").messages),
                         ["fx/a.json", "fx/b.json"])

    def test_a_bad_config_is_one_message_for_a_folder(self):
        self.write("nebula.config.json", {"budget": {}})
        for name in "abc":
            self.write(f"fx/{name}.json", drifting())
        for tool in ["verify", "inspect"]:
            self.assertEqual(self.run_tool(tool, "fx", status=1).messages.count("error[bad-config]"), 1)


class Markdown(ToolTest):
    def summary(self, *arguments, status=0):
        return self.run_tool("verify", *arguments, "--format", "markdown", status=status).stdout.decode()

    def test_a_clean_project_is_a_heading_and_a_line(self):
        self.write("fx/a.json", {"emitters": [emitter([item("Life", min=0.2)])]})
        self.assertEqual(self.summary("fx"),
                         "## Particle effects: passed\n\nVerified 1 effect: 0 errors, 0 warnings.\n")

    def test_errors_come_first_and_warnings_are_folded_and_closed(self):
        self.write("fx/a.json", drifting(3))
        self.write("fx/b.json", '{"emitters": [}')
        text = self.summary("fx", status=1)
        self.assertRegex(text, r"(?s)^## Particle effects: 1 file failed\n.*2 effects: 1 error, 3 warnings.*"
                               r"### Errors.*fx/b.json.*`syntax`, line 1.*<details>.*fx/a.json.*\(3 times\)")

    def test_text_from_an_effect_makes_no_markup_link_or_mention(self):
        key = "<img src=x>[a](b)`c`*d*_e_|@you #12 www.f.invalid\n# g"
        self.write("fx/<b>*x*.json", {"emitters": [emitter([item("Life", min=0.2, **{key: 1})])]})
        text = self.summary("fx")
        ours = re.sub(r"\\.|&#8203;|</?(code|details|summary|br)>|`key-ignored`|^## ", " ", text)
        self.assertNotRegex(ours, r"[<\[\]`*|]|\b_|@\w|#\d|www\.|\n#")
        shown = html.unescape(re.sub(r"\\(.)", r"\1", text)).replace("\u200b", "")
        self.assertIn(key.split("\n")[0], shown)
        self.assertIn("fx/<b>*x*.json", shown)

    def test_a_large_project_fits_one_comment_and_counts_what_it_leaves_out(self):
        keys = {f"{'<' * 50}{number}": 1 for number in range(20)}
        for number in range(60):
            self.write(f"fx/{number}.json", {"emitters": [emitter([item("Life", min=0.2, **keys)])]})
        text = self.summary("fx", "--strict", "--no-step", status=1)
        self.assertLess(len(text), 65536)
        self.assertIn("60 files failed", text)
        left_out = int(re.search(r"(?m)^- and (\d+) more", text)[1])
        self.assertEqual(text.count("\n- <code>fx/") + left_out, 60)
