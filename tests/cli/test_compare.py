"""nebula-inspect: emitters that move, one effect under two targets, and the settings of each effect."""
import base64
import json
import re

from support import ToolTest, data_uri, emitter, item, png

WHITE = data_uri(png())


def burst(colour="#804020", *behaviours, **rest):
    """One still sprite for a tenth of a second."""
    return {"rate": {"particlesMin": 1, "particlesMax": 1, "perSecondMin": 0.01, "perSecondMax": 0.01},
            "totalEmitTimes": 1, "behaviours": [item("Color", colorA=colour, colorB=colour), *behaviours],
            "initializers": [item("Life", min=0.1), item("Radius", width=10), item("Texture", texture=WHITE)], **rest}


A = emitter([item("Life", min=1), item("Radius", width=2)], [item("Alpha", alphaB=0)])
B = emitter([item("Life", min=3), item("Mass", min=2)], [item("Gravity", gravity=1)])
C = emitter([item("Life", min=2)], [item("Scale", scaleB=2), item("Force", fx=1, fy=0, fz=0)])


class CompareTest(ToolTest):
    def lines(self, *arguments, status=4):
        return self.run_tool("inspect", *arguments, status=status).stdout.decode().splitlines()

    def report(self, *arguments, status=4):
        return json.loads(self.run_tool("inspect", *arguments, "--json", status=status).stdout)


class Moves(CompareTest):
    def edits(self, before, after):
        self.write("a.json", {"emitters": before})
        self.write("b.json", {"emitters": after})
        return self.lines("--diff", "a.json", "b.json")[:-1]

    def test_a_swap_is_one_line_with_or_without_ids(self):
        self.assertEqual(self.edits([A, B], [B, A]), ["~ /emitters: moved: emitter 0 and emitter 1 swapped places"])
        a, b = A | {"id": "a"}, B | {"id": "b"}
        self.assertEqual(self.edits([a, C, b], [b, C, a]),
                         ['~ /emitters: moved: emitter 0 "a" and emitter 2 "b" swapped places'])

    def test_emitters_that_differ_in_one_value_are_told_apart(self):
        slower = B | {"behaviours": [item("Gravity", gravity=2)]}
        self.assertEqual(len(self.edits([B, slower], [slower, B])), 1)
        self.assertEqual(self.edits([B, B], [slower, B]),
                         ["~ /emitters/0/behaviours/0/properties/gravity (Gravity): 1 -> 2"])

    def test_a_rotation_is_one_line(self):
        self.assertEqual(self.edits([A, B, C], [C, A, B]),
                         ["~ /emitters: moved: emitter 0 to 1, emitter 1 to 2, emitter 2 to 0"])

    def test_an_emitter_that_moved_and_changed_shows_only_its_edit(self):
        self.assertEqual(self.edits([A, B], [B | {"behaviours": [item("Gravity", gravity=5)]}, A])[1:],
                         ["~ /emitters/0/behaviours/0/properties/gravity (Gravity): 1 -> 5"])

    def test_an_id_follows_an_emitter_through_any_edit(self):
        edits = self.edits([A | {"id": "a"}, B | {"id": "b"}], [A | {"id": "b"}, C | {"id": "a"}])
        self.assertIn('emitter 0 "a" and emitter 1 "b" swapped', edits[0])

    def test_children_move_too(self):
        self.assertEqual(self.edits([C | {"children": [A, B]}], [C | {"children": [B, A]}]), [
            "~ /emitters/0/children: moved: emitter 0/children/0 and emitter 0/children/1 swapped places"])

    def test_an_insertion_moves_nothing(self):
        self.assertEqual([line[:14] for line in self.edits([A, B], [C, A, B])], ["+ /emitters/0:"])

    def test_json_keeps_its_changes_by_place_and_lists_the_moves_beside_them(self):
        self.edits([A | {"id": "a"}, B], [B, A | {"id": "a"}])
        report = self.report("--diff", "a.json", "b.json")
        self.assertEqual([(change["kind"], change["pointer"]) for change in report["changes"]],
                         [("added", "/emitters/0"), ("removed", "/emitters/1")])
        self.assertEqual(report["moved"], [{"from": "0", "to": "1"}, {"from": "1", "to": "0"}])


class Upgrades(CompareTest):
    def setUp(self):
        super().setUp()
        self.write("a.json", {"emitters": [burst()]})

    def test_colour_output_changes_the_picture_and_no_particle(self):
        """A sprite of #804020 is 128,64,32 with three 0.150.1, and 188,137,99 with 0.185.1."""
        report = self.report("--diff", "a.json", "--three", "150", "--to-three", "185")
        self.assertEqual((report["changes"], report["motion"]["firstDifference"]), ([], None))
        worst = report["picture"]["worst"]
        for side, colour in [("before", (128, 64, 32)), ("after", (188, 137, 99))]:
            for level, expected in zip(bytes.fromhex(worst[side][1:]), colour):
                self.assertAlmostEqual(level, expected, delta=2)

    def test_it_says_which_targets_it_compared_and_what_the_old_one_ignored(self):
        self.write("a.json", {"emitters": [burst(children=[burst()])]})
        self.write("nebula.config.json", {"target": "10.0.3", "three": 150})
        text = "\n".join(self.lines("--diff", "a.json", "--to-target", "13.3.0"))
        self.assertRegex(text, "^from three-nebula 10.0.3 on three.js r150 to three-nebula 13.3.0 on three.js r150\n")
        self.assertRegex(text, r"(?s)\npicture: differs in .*\nonly before: warning\[target-ignores\].*releases differ")

    def test_the_differences_include_fields_and_types_that_a_release_lacks(self):
        self.write("damped.json", {"emitters": [emitter([], [item("Force", fx=1)], damping=0.5)]})
        text = self.run_tool("inspect", "--diff", "damped.json", "--target", "10.0.3", "--to-target", "13.1.0",
                             status=4).stdout
        for sentence in ['11.1.0, "damping" is ignored', '13.1.0, "children" is ignored', "loading throws on Rotation"]:
            self.assertIn(sentence, text.decode())
        self.assertNotIn("Vortex", text.decode())

    def test_an_upgrade_that_changes_nothing_exits_0(self):
        self.assertRegex(self.lines("--diff", "a.json", "--three", "160", "--to-three", "185", status=0)[2],
                         "^picture: the same")

    def test_the_new_target_may_be_what_is_installed(self):
        self.write("package.json", {"dependencies": {"three-nebula": "^13", "three": "^0.185"}})
        for name, version in [("three-nebula", "13.3.0"), ("three", "0.185.1")]:
            self.write(f"node_modules/{name}/package.json", {"name": name, "version": version})
        after = self.report("--diff", "a.json", "--three", "150", "--to-target", "auto")["targets"]["after"]
        self.assertEqual((after["target"], after["three"]), ("13.3.0", 185))

    def test_a_copy_from_outside_the_project_is_played_with_the_projects_target(self):
        self.write("app/a.json", {"emitters": [burst()]})
        self.write("app/nebula.config.json", {"three": 150})
        self.assertEqual(self.lines("--diff", "a.json", "app/a.json", status=0), ["the effects are the same"])

    def test_a_release_with_no_quotes_keeps_its_last_zero(self):
        self.write("a.json", {"emitters": [burst()]})
        for written, release in [("0.150", 150), ("0.100", 100), ("0.152", 152), ("0.98", 98)]:
            self.write("nebula.config.json", f'{{"three": {written}}}')
            before = self.report("--diff", "a.json", "--to-three", "185", status=[0, 4])["targets"]["before"]
            self.assertEqual(before["three"], release)

    def test_a_picture_that_cannot_be_compared_is_no_pass(self):
        self.write("a.json", {"emitters": [emitter([item("Life", min=0.1), item("Texture", texture="gone.png")])]})
        result = self.run_tool("inspect", "--diff", "a.json", "--to-three", "150", status=1)
        self.assertEqual(result.messages.count("[asset-missing]"), 1)

    def test_wrong_usage(self):
        for arguments in [["--diff"], ["--to-three", "185"], ["--diff", "--to-target", "new"]]:
            self.run_tool("inspect", "a.json", *arguments, status=2)


class Pages(CompareTest):
    def previews(self, *arguments):
        page = self.run_tool("inspect", *arguments, "--html", "-").stdout.decode()
        return [base64.b64decode(data) for data in re.findall(r'<img[^>]* src="data:image/webp;base64,(.*?)"', page)]

    def test_the_gallery_follows_the_three_look_and_camera_of_each_effect(self):
        for name in "abcde":
            self.write(f"fx/{name}.json", {"emitters": [burst()]})
        self.write("nebula.config.json", {"effects": {"fx/c.json": {"three": 150}, "fx/d.json": {"look": "gpu"},
                                                      "fx/e.json": {"camera": {"position": [0, 0, 90]}}}})
        previews = self.previews("fx")
        self.assertEqual([preview == previews[0] for preview in previews], [True, True, False, False, False])
        self.assertEqual(self.previews("fx/a.json", "--three", "150"), [previews[2]])

    def test_the_gallery_follows_the_view_and_fit_of_each_effect(self):
        def pair(near, far):
            return {"emitters": [burst("#ff0000", position=dict(zip("xyz", near))),
                                 burst("#0000ff", position=dict(zip("xyz", far)))]}

        # Each of the first two is seen end on, and so shows one square.
        self.write("fx/a.json", pair((0, 0, 20), (0, 0, -20)))
        for name in "bcd":
            self.write(f"fx/{name}.json", pair((20, 0, 0), (-20, 0, 0)))
        self.write("nebula.config.json", {"effects": {"fx/a.json": {"view": "front"}, "fx/b.json": {"view": "side"},
                                                      "fx/d.json": {"fit": 50}}})
        front, side, usual, tight = self.previews("fx")
        self.assertEqual(front, side)
        self.assertEqual(len({side, usual, tight}), 3)

    def test_a_survey_follows_the_target(self):
        self.write("a.json", {"emitters": [burst(children=[burst()])]})
        peaks = [self.report("a.json", *flags, status=0)["files"][0]["peak"] for flags in [[], ["--target", "10.0.3"]]]
        self.assertEqual(peaks, [2, 1])

    def test_a_page_never_replaces_one_of_the_effects(self):
        before = self.write("a", {"emitters": [burst()]}).read_bytes()
        self.assertIn("output-conflict", self.run_tool("inspect", "--diff", "a", "a", "--html", "a", status=2).messages)
        self.assertEqual(self.read("a"), before)
