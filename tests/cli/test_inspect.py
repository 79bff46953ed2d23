"""nebula-inspect."""
import base64
import copy
import json
import os
import subprocess

from support import BLUE, BUILD, RED, ToolTest, data_uri, effect, emitter, item, png, ref, sha256

WIDE = png(8, 4)


def falling(gravity=1, zone=None):
    zone = zone or {"zoneType": "PointZone", "x": 1, "y": 2, "z": 3}
    return {"emitters": [emitter([item("BodySprite", texture=data_uri(RED)), item("Life", min=1),
                                  item("Position", **zone)],
                                 [item("Alpha", alphaA=1, alphaB=0), item("Force", fx=0, fy=-gravity, fz=0)])]}


class InspectTest(ToolTest):
    def report(self, *arguments, status=0):
        return json.loads(self.run_tool("inspect", *arguments, "--json", status=status).stdout)

    def text(self, *arguments, status=0):
        return self.run_tool("inspect", *arguments, status=status).stdout.decode()


class Surveys(InspectTest):
    def test_an_effect_shows_its_tree_assets_and_peaks(self):
        burst = {"particlesMin": 4, "particlesMax": 4, "perSecondMin": 0, "perSecondMax": 0}
        child = emitter([item("Life", min=0.5)], rate=burst, totalEmitTimes=1, trigger="death")
        parent = emitter([item("BodySprite", texture=data_uri(WIDE)), item("Life", min=0.2)],
                         [item("Alpha"), item("Scale", isEnabled=False)], totalEmitTimes=1, children=[child])
        size = self.write("a.json", {"emitters": [parent]}).stat().st_size
        [file] = self.report("a.json")["files"]
        self.assertEqual((file["bytes"], file["version"], file["peak"], file["ended"]), (size, 0, 12, True))
        self.assertEqual(file["emitters"], [
            {"emitter": "0", "peak": 3, "parts": ["Texture", "Life", "Alpha"]},
            {"emitter": "0/children/0", "peak": 12, "parts": ["Life"], "trigger": "death"}])
        self.assertGreater(file["assets"][0].pop("screenSize"), 0)
        self.assertEqual(file["assets"], [{
            "ref": ref(WIDE)["$ref"], "mime": "image/png", "bytes": len(WIDE), "width": 8, "height": 4,
            "gpuBytes": 4 * (8 * 4 + 4 * 2 + 2 * 1 + 1),
            "pointers": ["/emitters/0/initializers/0/properties/texture"]}])
        self.assertIn("\n      0/children/0, on death, peak 12: Life\n", self.text("a.json"))

    def write_library(self):
        self.write("fx/a.json", effect(data_uri(RED), data_uri(RED)))
        self.write("fx/red.png", RED)
        self.write("fx/b.json", effect("red.png", data_uri(WIDE)))
        self.write("c.json", effect(data_uri(BLUE)))
        self.run_tool("pack", "c.json", "-o", "fx/c.nebula")
        self.write("fx/package.json", {"name": "not an effect"})

    def test_a_folder_shows_what_sharing_saves(self):
        self.write_library()
        self.assertEqual(self.report("fx")["sharing"], {
            "uses": 5, "assets": 3,
            "embeddedBytes": sum(len(base64.b64encode(image)) for image in [RED, RED, RED, WIDE, BLUE]),
            "bundledBytes": len(RED + RED + WIDE + BLUE), "sharedBytes": len(RED + WIDE + BLUE),
            "shared": [{"ref": ref(RED)["$ref"], "bytes": len(RED), "effects": 2}]})

    def test_uses_takes_a_file_a_ref_or_the_start_of_a_hash(self):
        self.write_library()
        place = "/emitters/0/initializers/{}/properties/texture".format
        expected = f"fx/a.json: {place(0)}\nfx/a.json: {place(1)}\nfx/b.json: {place(0)}\nused by 2 of 3 effects\n"
        for name in ["fx/red.png", ref(RED)["$ref"], sha256(RED)[:8]]:
            self.assertEqual(self.text("fx", "--uses", name), expected)
        self.assertEqual(self.text("fx", "--uses", "0" * 64), "used by 0 of 3 effects\n")
        self.run_tool("inspect", "fx", "--uses", "gone.png", status=3)
        self.run_tool("inspect", "fx", "--uses", "sha256:ab", status=2)

    def test_uses_finds_a_hash_whose_texture_is_elsewhere(self):
        self.write("fx/a.json", effect(ref(RED), ref(BLUE)))
        self.write("fx/b.json", effect(f"https://cdn.invalid/assets/{sha256(RED)}.png?v=1"))
        self.write("fx/c.json", {"emitters": [emitter([item("BodySprite", textureRef={"hash": sha256(RED)})])]})
        self.write("fx/d.json", effect("gone.png"))
        place = "/emitters/0/initializers/0/properties/texture"
        self.assertEqual(self.text("fx", "--uses", sha256(RED)[:8]),
                         "".join(f"fx/{name}.json: {place}\n" for name in "abc") + "used by 3 of 4 effects\n")
        self.assertEqual(self.report("fx/a.json", "--uses", sha256(RED))["files"][0]["absent"],
                         [{"ref": ref(RED)["$ref"], "pointer": place}])
        self.assertIn(f"sha256:{sha256(BLUE)[:12]} (not found) used by 0\n", self.text("fx/a.json"))

    def test_a_broken_effect_does_not_hide_the_others(self):
        self.write("fx/bad.json", {"emitters": [{"rate": {}}]})
        self.write("fx/good.json", falling())
        bad, good = self.report("fx", status=1)["files"]
        self.assertEqual({found["code"] for found in bad["diagnostics"]}, {"missing-field"})
        self.assertGreater(good["peak"], 0)

    def test_wrong_usage_writes_nothing(self):
        self.write("a.json", falling())
        (self.dir / "empty").mkdir()
        for flags in [["--diff"], ["--html", "a.json"], ["--uses", "0" * 8, "--html", "x.html"], ["--git-diff", "b"]]:
            self.run_tool("inspect", "a.json", *flags, status=2)
        self.assert_refused("not-an-effect", "inspect", "empty", "--html", "x.html")
        self.assertEqual(self.files(), ["a.json"])


class Differences(InspectTest):
    def diff(self, before, after):
        self.write("a.json", before)
        self.write("b.json", after)
        return self.report("--diff", "a.json", "b.json", status=4)

    def test_forms_of_one_effect_are_the_same(self):
        self.write("a.json", {"headerState": {}, "particleSystemState": falling()})
        self.run_tool("pack", "a.json")
        self.run_tool("export", "a.json", "--mode", "refs", "-o", "refs")
        self.write("m.js", "export default " + json.dumps(falling() | {"version": 3}))
        for other in ["a.nebula", "refs", "m.js"]:
            self.assertEqual(self.text("--diff", "a.json", other), "the effects are the same\n")

    def test_a_changed_force_is_found_where_the_dumps_first_differ(self):
        report = self.diff(falling(1), falling(2))
        self.assertEqual(report["changes"], [
            {"kind": "changed", "pointer": "/emitters/0/behaviours/1/properties/fy", "before": -1, "after": -2}])
        old, new = ([json.loads(line) for line in
                     self.run_tool("step", name, "--at", "1,2,3,4,5,6", "--dump", "-").stdout.splitlines()]
                    for name in ["a.json", "b.json"])
        self.assertEqual(report["motion"]["firstDifference"], next(
            {"step": a["step"], "emitter": p[0], "instance": p[1], "spawn": p[2],
             "field": name, "before": x, "after": y}
            for a, b in zip(old, new) for p, q in zip(a["particles"], b["particles"])
            for name, x, y in zip(a["fields"], p, q) if x != y))

    def test_a_changed_texture_moves_nothing(self):
        after = falling()
        after["emitters"][0]["initializers"][0]["properties"]["texture"] = "wide.png"
        self.write("wide.png", WIDE)
        report = self.diff(falling(), after)
        self.assertEqual([(change["before"], change["after"]) for change in report["changes"]], [(ref(RED), ref(WIDE))])
        self.assertEqual(report["motion"], {"steps": 600, "firstDifference": None})
        self.assertRegex(self.text("--diff", "a.json", "b.json", status=4), "2x2.* -> .*8x4")

    def test_an_inserted_item_leaves_those_after_it_alone(self):
        after = falling()
        after["emitters"][0]["behaviours"].insert(0, item("Scale"))
        for kind, pair in [("added", (falling(), after)), ("removed", (after, falling()))]:
            self.assertEqual([(change["kind"], change["pointer"]) for change in self.diff(*pair)["changes"]],
                             [(kind, "/emitters/0/behaviours/0")])

    def test_key_order_counts_only_in_a_zone(self):
        after = falling(zone={"zoneType": "PointZone", "y": 2, "x": 1, "z": 3})
        after["emitters"][0] = dict(reversed(after["emitters"][0].items()))
        report = self.diff(falling(), after)
        self.assertEqual([(change["kind"], change["pointer"]) for change in report["changes"]],
                         [("reordered", "/emitters/0/initializers/2/properties")])
        self.assertEqual(report["motion"]["firstDifference"]["field"], "x")

    def test_a_particle_that_one_side_lacks_is_named(self):
        after = copy.deepcopy(falling())
        after["emitters"][0]["rate"].update(particlesMin=4, particlesMax=4)
        for pair, side in [((falling(), after), "after"), ((after, falling()), "before")]:
            first = self.diff(*pair)["motion"]["firstDifference"]
            self.assertEqual((first["spawn"], first["onlyIn"]), (3, side))


class GitDriver(InspectTest):
    def git(self, *arguments):
        settings = ["user.name=test", "user.email=test@example.invalid",
                    f"diff.nebula.command='{BUILD}/bin/nebula-inspect' --git-diff --"]
        return subprocess.run(["git", *(word for entry in settings for word in ("-c", entry)), *arguments],
                              cwd=self.dir, check=True, capture_output=True, text=True,
                              env=os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}).stdout

    def diff(self, before, after):
        self.git("init")
        self.write(".gitattributes", "fx/*.json diff=nebula\n")
        for files in [before, after]:
            for name, content in files.items():
                self.write(f"fx/{name}", content)
            self.git("add", ".")
            self.git("commit", "-m", "a version")
        return self.git("diff", "HEAD~", "HEAD").splitlines()

    def test_changes_and_additions_are_shown(self):
        def with_file(gravity):
            document = falling(gravity)
            document["emitters"][0]["initializers"][0]["properties"]["texture"] = "red.png"
            return document

        lines = self.diff({"red.png": RED, "b.json": with_file(1)},
                          {"b.json": with_file(2), "c.json": effect(data_uri(BLUE))})
        self.assertEqual(lines[:2], ["diff --nebula a/fx/b.json b/fx/b.json",
                                     "~ /emitters/0/behaviours/1/properties/fy (Force): -1 -> -2"])
        self.assertEqual(lines[3:], ["diff --nebula a/fx/c.json b/fx/c.json", "added"])

    def test_what_is_no_effect_or_is_broken_is_shown_as_text(self):
        lines = self.diff({"a.json": '{"emitters": []}\n', "b.json": '{"limit": 1}\n'},
                          {"a.json": '{"emitters": [}\n', "b.json": '{"limit": 2}\n', "c.json": '{"new": 3}\n'})
        self.assertEqual([line for line in lines if line[1] == "{"],
                         ['-{"emitters": []}', '+{"emitters": [}', '-{"limit": 1}', '+{"limit": 2}', '+{"new": 3}'])
        self.assertIn("+++ b/fx/b.json", lines)
