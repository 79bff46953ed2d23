"""nebula-verify --baseline."""
import json

from support import ToolTest, emitter, item

DRIFT = item("RandomDrift", driftX=1, driftY=1, driftZ=1)
PLAIN = emitter([item("Life", min=0.2)])
DRIFTING = emitter([item("Life", min=0.2)], [DRIFT])
GATE = ["--baseline", "baseline.json", "--strict"]


class BaselineTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.put("a", DRIFTING, DRIFTING)
        self.put("b", PLAIN)
        self.record()

    def put(self, name, *emitters):
        self.write(f"fx/{name}.json", {"emitters": list(emitters)})

    def record(self, *arguments, status=0):
        return self.run_tool("verify", *(arguments or ["fx"]), *GATE, "--update-baseline", status=status)

    def gate(self, *arguments, status=0):
        return self.diagnostics("verify", "fx", *GATE, *arguments, status=status)

    def codes(self, *arguments, status=0):
        return [found["code"] for found in self.gate(*arguments, status=status)]


class Accepting(BaselineTest):
    def test_what_was_recorded_passes_strict_and_is_still_counted(self):
        self.run_tool("verify", "fx", "--strict", status=1)
        result = self.run_tool("verify", "fx", *GATE)
        self.assertEqual(result.messages, "")
        self.assertIn("2 findings in the baseline", result.stdout.decode())
        report = json.loads(self.run_tool("verify", "fx", *GATE, "--json").stdout)
        self.assertEqual([found["code"] for found in report["files"][0]["accepted"]], ["drift-keys-ignored"] * 2)

    def test_reformatting_reordering_and_the_wrapper_change_nothing(self):
        moved = {"emitters": [PLAIN, emitter([item("Life", min=0.2)], [item("Alpha", alphaB=0), DRIFT]), DRIFTING]}
        for text in [json.dumps(moved), json.dumps({"particleSystemState": moved}, indent=8).replace("\n", "\r\n")]:
            self.write("fx/a.json", text)
            self.assertEqual([code for code in self.codes() if code != "not-for-stock"], [])

    def test_the_working_folder_and_the_spelling_of_inputs_do_not_count(self):
        self.put("c", emitter([item("Life", min=0.2), item("Texture", texture="gone.png")]))
        self.record()
        recorded, top = self.read("baseline.json"), self.dir
        self.assertNotIn(str(top).encode(), recorded)
        self.dir = top / "fx"
        for inputs in [["."], [top / "fx"], ["../fx/a.json", "./c.json"]]:
            self.run_tool("verify", *inputs, "--strict", "--baseline", "../baseline.json")
        (top / "baseline.json").unlink()
        self.run_tool("verify", "c.json", "b.json", "a.json", "--baseline", top / "baseline.json", "--update-baseline")
        self.assertEqual((top / "baseline.json").read_bytes(), recorded)

    def test_the_file_is_versioned_and_has_a_line_for_each_entry(self):
        self.assertEqual(self.read("baseline.json").decode().splitlines(), [
            "{", '  "baselineVersion": 1,', '  "effects": {', '    "fx/a.json": [',
            '      {"code": "drift-keys-ignored", "at": "/emitters/*/behaviours/*/properties/driftX", "count": 2, '
            '"message": ' + json.dumps(self.diagnostics("verify", "fx", status=0)[0]["message"]) + "}",
            "    ]", "  }", "}"])

    def test_a_baseline_saved_on_windows_is_read_and_left_alone(self):
        text = self.read("baseline.json").decode().replace("\n", "\r\n")
        for encoding in ["utf-8-sig", "utf-16"]:
            self.write("baseline.json", text.encode(encoding))
            self.assertEqual(self.codes(), [])
            self.record()
            self.assertEqual(self.read("baseline.json"), text.encode(encoding))


class Failing(BaselineTest):
    def test_one_more_of_the_same_fails(self):
        self.put("a", DRIFTING, DRIFTING, DRIFTING)
        self.assertIn("accepts 2 like this, and there are 3", self.gate(status=1)[0]["message"])

    def test_the_same_finding_in_another_effect_fails(self):
        self.put("b", DRIFTING)
        self.assertEqual(self.codes(status=1), ["drift-keys-ignored"])

    def test_a_new_finding_fails_alone(self):
        self.put("a", DRIFTING, DRIFTING, emitter([item("Life", min=0.2, weight=1)]))
        self.assertEqual(self.codes(status=1), ["key-ignored"])

    def test_an_accepted_missing_texture_does_not_cover_another(self):
        self.put("b", emitter([item("Life", min=0.2), item("Texture", texture="one.png")]))
        self.record()
        self.assertIn(b"3 findings in the baseline (1 error)", self.run_tool("verify", "fx", *GATE).stdout)
        self.put("b", emitter([item("Life", min=0.2), item("Texture", texture="two.png")]))
        self.assertEqual(self.codes(status=1), ["asset-missing", "baseline-stale"])

    def test_a_budget_is_accepted_only_by_the_recorded_amount(self):
        self.write("nebula.config.json", {"budgets": {"peakParticles": 5}})
        self.record()
        self.assertEqual(self.codes(), [])
        self.put("b", PLAIN, PLAIN)
        self.assertIn("over-budget", self.codes(status=1))

    def test_a_file_that_does_not_open_is_not_accepted_and_keeps_its_entries(self):
        before = self.read("baseline.json")
        self.write("fx/a.json", '{"emitters": [}')
        self.record(status=1)
        self.assertEqual(self.read("baseline.json"), before)
        self.assertEqual(self.codes(status=1), ["syntax"])

    def test_a_golden_failure_is_not_accepted_even_by_an_entry_for_it(self):
        self.record("fx/b.json", "--golden", "goldens", status=4)
        self.assertNotIn(b"golden", self.read("baseline.json"))
        found = self.diagnostics("verify", "fx/b.json", "--golden", "goldens", status=4)[0]
        entry = {"code": found["code"], "at": found["pointer"], "count": 1, "message": found["message"]}
        self.write("baseline.json", {"baselineVersion": 1, "effects": {"fx/b.json": [entry]}})
        self.run_tool("verify", "fx/b.json", "--golden", "goldens", *GATE, status=4)


class Upkeep(BaselineTest):
    def test_entries_that_are_not_needed_are_a_note_until_an_update(self):
        self.put("a", DRIFTING)
        [note] = self.gate()
        self.assertEqual((note["code"], note["severity"]), ("baseline-stale", "info"))
        self.assertRegex(note["message"], "fx/a.json .* 1 finding .*drift-keys-ignored")
        (self.dir / "fx/a.json").unlink()
        self.assertRegex(self.gate()[0]["message"], "fx/a.json is gone.* 2 findings")
        self.record()
        self.assertEqual(self.read_json("baseline.json")["effects"], {})

    def test_a_run_on_some_effects_leaves_the_entries_of_the_others(self):
        self.assertEqual(self.diagnostics("verify", "fx/b.json", *GATE, status=0), [])
        self.put("b", DRIFTING)
        self.record("fx/b.json")
        self.assertEqual(list(self.read_json("baseline.json")["effects"]), ["fx/a.json", "fx/b.json"])

    def test_a_search_passes_over_the_baseline_and_a_depfile_lists_it(self):
        self.run_tool("verify", ".", *GATE, "--depfile", "d", "--depfile-target", "stamp")
        self.run_tool("verify", "fx", *GATE, "--depfile", "d", "--depfile-target", "stamp")
        self.assertIn(b"baseline.json", self.read("d"))

    def test_what_is_no_baseline_is_refused_and_never_replaced(self):
        entry = {"code": "key-ignored", "at": "", "count": -1, "message": ""}
        for content, says in [("<<<<<<< HEAD\n{}", "baseline.json:1:1"), ({"emitters": []}, "no baseline"),
                              ({"baselineVersion": 2, "effects": {}}, "version 2"),
                              ({"baselineVersion": 1, "effects": {"a": [entry]}}, "baseline.json:8:")]:
            before = self.write("baseline.json", content).read_bytes()
            self.assertRegex(self.record(status=1).messages, rf"error\[bad-baseline\].*{says}")
            self.assertEqual(self.read("baseline.json"), before)

    def test_a_missing_baseline_is_an_error_that_says_how_to_make_one(self):
        self.assertIn("--update-baseline", self.run_tool("verify", "fx", "--baseline", "no.json", status=1).messages)
        self.run_tool("verify", "fx", "--update-baseline", status=2)
