import json
import shutil
from pathlib import Path

from support import BLUE, OUTSIDE, RED, ToolTest, data_uri, effect, needs_outside_data, ref, sha256

MATERIAL = {
    "texture": "",
    "flipbook": {"enabled": False, "columns": 1, "rows": 1, "frames": 1, "startFrame": 0, "fps": 10,
                 "mode": "overLifetime", "loop": True, "blend": False, "randomStart": False, "pingPong": False},
    "uvScroll": {"enabled": False, "speedU": 0, "speedV": 0, "tile": False, "randomOffset": False,
                 "overLifetime": False},
    "softParticles": {"enabled": False, "softness": 1, "intensity": 1},
}


def lempo(*images, birth=None, **rest):
    shape = {"shape": "custom", "customShapeRefs": list(images)} if images else {"shape": "star"}
    return {"version": "1.0", "type": "2d", "emitter": {"flow": 12}, "states": [
        {"role": "birth", "duration": 1, "easing": "linear", **shape, **(birth or {})},
        {"role": "death", "duration": 0.5, "easing": "ease-out", "shape": "circle"}], **rest}


def without(document, *keys):
    return {key: value for key, value in document.items() if key not in keys}


class LempoTest(ToolTest):
    def heal(self, document):
        """The healed file, and the severity of each change by its pointer."""
        self.write("a.json", document)
        changes = self.diagnostics("migrate", "a.json", "-o", "healed.json", status=0)
        self.assertLessEqual({change["code"] for change in changes}, {"lempo-healed"})
        self.assertEqual(self.diagnostics("migrate", "healed.json", "-o", "twice.json", status=0), [])
        self.assertEqual(self.read("twice.json"), self.read("healed.json"))
        return self.read_json("healed.json"), [(change["pointer"], change["severity"]) for change in changes]

    def assert_points_at(self, found, name, pointer, text):
        self.assertEqual(found["pointer"], pointer)
        line = self.read(name).decode().splitlines()[found["line"] - 1]
        self.assertIn(text, line[found["column"] - 1:])


class Healing(LempoTest):
    def test_an_old_file_gains_only_what_lempo_adds(self):
        healed, changes = self.heal(lempo())
        self.assertEqual(changes, [("/version", "info"), ("/emitter", "info")])
        trails = healed["emitter"].pop("trails")
        self.assertEqual((len(trails), trails["enabled"], trails["hideParticle"]), (79, False, True))
        self.assertEqual(healed, lempo(
            version="1.2", emitter={"flow": 12, "blendingMode": "Normal", "seed": 0, "material": MATERIAL}))

    def test_old_versions_as_text_or_numbers(self):
        for document in [without(lempo(), "version"), *(lempo(version=v) for v in [None, "1.1", 1, 1.0, 1.1, 1.2])]:
            healed, changes = self.heal(document)
            self.assertEqual(next(iter(healed.items())), ("version", "1.2"))
            self.assertIn(("/version", "info"), changes)

    def test_other_versions_are_refused(self):
        for version, code in [("1.3", "newer-version"), (2, "newer-version"), ("0.9", "bad-version"),
                              ("", "bad-version"), (True, "bad-version"), ([], "bad-version")]:
            self.write("a.json", lempo(version=version))
            self.assertEqual(self.assert_refused(code, "migrate", "a.json", "--in-place")["pointer"], "/version")

    def test_replaced_values_are_warnings(self):
        healed, changes = self.heal(lempo(type="3D", emitter=[1], birth={"shape": "STAR"}))
        self.assertEqual((healed["type"], healed["emitter"]["seed"], healed["states"][0]["shape"]), ("2d", 0, "star"))
        self.assertEqual([at for at, severity in changes if severity == "warning"], ["/type", "/emitter"])
        self.assertIn(("/states/0/shape", "info"), changes)

    def test_easings(self):
        for old, new in [("easeIn", "ease-in"), ("easeOut", "ease-out"), ("easeInOut", "ease-in-out"),
                         ("bounce", "linear"), (None, "linear"), (3, "linear")]:
            healed, changes = self.heal(lempo(birth={"easing": old}))
            self.assertEqual(healed["states"][0]["easing"], new)
            self.assertEqual(changes.count(("/states/0/easing", "warning")), 1)

    def test_filling_keeps_values_unknown_keys_and_order(self):
        source = {"z": 1, "seed": None, "blendingMode": "", "trails": {"mine": None, "drag": 3, "taper": None},
                  "material": {"flipbook": {"rows": 4, "fps": None}, "uvScroll": None}}
        healed, changes = self.heal({"first": [1], **lempo(version="1.2", emitter=source)})
        self.assertEqual([at for at, _ in changes],
                         ["/emitter", "/emitter/trails", "/emitter/material", "/emitter/material/flipbook"])
        self.assertEqual(list(healed), ["first", "version", "type", "emitter", "states"])
        emitter = healed["emitter"]
        self.assertEqual(list(emitter.items())[:3], [("z", 1), ("seed", 0), ("blendingMode", "Normal")])
        self.assertEqual(list(emitter["trails"].items())[:3], [("mine", None), ("drag", 3), ("taper", 1)])
        self.assertEqual(emitter["material"], MATERIAL | {"flipbook": MATERIAL["flipbook"] | {"rows": 4}})

    def test_a_list_stays_a_list(self):
        healed, changes = self.heal([lempo(), lempo(type=None)])
        self.assertEqual([document["version"] for document in healed], ["1.2", "1.2"])
        self.assertIn(("/1/type", "warning"), changes)
        self.assertIsInstance(self.heal([lempo()])[0], list)

    def test_faults_point_into_the_saved_file(self):
        for document, pointer, text, says in [
            (lempo(emitter={"flow": "9"}), "/emitter/flow", '"9"', "must be a number"),
            (lempo(emitter={"blendingMode": "Aditive"}), "/emitter/blendingMode", "Aditive", "did you mean Additive"),
            (lempo(emitter={"trails": 7}), "/emitter/trails", "7", "must be an object"),
            (lempo(birth={"role": "intermediate"}), "/states", "[", '"birth"'),
            (lempo(birth={"shape": "Custom"}), "/states/0", "{", "customShapeRefs"),
            (without(lempo(), "states"), "", "{", '"states" is missing'),
            ([lempo(), lempo(birth={"duration": None})], "/1/states/0/duration", "null", "must be a number"),
            ([lempo(), 5], "/1", "5", "must be an object"),
        ]:
            self.write("a.json", document)
            found = self.assert_refused("lempo-invalid", "migrate", "a.json", "-o", "b.json", says=says)
            self.assert_points_at(found, "a.json", pointer, text)


class Migrate(LempoTest):
    def test_check_goes_by_the_version(self):
        wrapped = {"version": 3, "emitters": [{"kind": "lempo", "effect": lempo()}]}
        for document, status in [(lempo(), 4), (without(lempo(), "version"), 4), (lempo(version="1.2"), 0),
                                 ([lempo(version="1.2"), lempo(version="1.1")], 4), (wrapped, 4)]:
            self.write("a.json", document)
            self.run_tool("migrate", "a.json", "--check", status=status)

    def test_in_place_keeps_the_style_and_leaves_a_healed_file_alone(self):
        self.write("dot.png", RED)
        self.write("a.json", json.dumps(lempo("dot.png"), indent="\t").replace("\n", "\r\n"))
        self.run_tool("migrate", "a.json", "--in-place")
        self.assertTrue(self.read("a.json").startswith(b'{\r\n\t"version": "1.2",\r\n\t"type"'))
        odd = self.write("a.json", b"// healed\n" + self.read("a.json")).read_bytes()
        self.run_tool("migrate", "a.json", "--in-place")
        self.assertEqual((self.read("a.json"), self.files()), (odd, ["a.json", "dot.png"]))

    def test_stdout_writes_no_file(self):
        self.write("in/dot.png", RED)
        self.write("in/a.json", lempo("dot.png"))
        healed = json.loads(self.run_tool("migrate", "in/a.json", "-o", "-").stdout)
        self.assertEqual(healed["states"], lempo("dot.png")["states"])
        self.assertEqual(self.files(), ["in/a.json", "in/dot.png"])

    def test_a_search_finds_lempo_files_and_reports_broken_ones(self):
        self.write("in/good.json", lempo())
        self.write("in/deep/list.json", [lempo()])
        self.write("in/cut.json", json.dumps(lempo())[:60])
        self.write("in/invalid.json", lempo(states=[]))
        self.write("in/machine.json", {"states": ["on", "off"], "emitter": "bus"})
        self.write("in/nested.json", {"cases": [lempo()]})
        self.write("in/code.js", "run({emitter: {}, states: []});")
        report = json.loads(self.run_tool("migrate", "in", "-o", "out", "--json", status=1).stdout)
        self.assertEqual([file["path"] for file in report["files"]],
                         ["in/cut.json", "in/deep/list.json", "in/good.json", "in/invalid.json"])
        self.assertEqual(self.files("out"), ["deep/list.json", "good.json"])

    def test_images_follow_the_file(self):
        self.write("in/my dot.png", RED)
        self.write("in/img/b.png", BLUE)
        self.write("in/a.json", lempo("my%20dot.png", "img\\b.png", data_uri(RED)))
        self.write("in/b.json", lempo("my dot.png"))
        for _ in range(2):
            self.run_tool("migrate", "in", "-o", "out")
            self.assertEqual(self.files("out"), ["a.json", "b.json", "img/b.png", "my dot.png"])
        self.assertEqual((self.read("out/my dot.png"), self.read("out/img/b.png")), (RED, BLUE))
        self.run_tool("pack", "out/a.json", "-o", "a.nebula")

    def test_a_ref_under_an_unknown_key_follows_the_file(self):
        self.write(f"in/assets/{sha256(RED)}", RED)
        self.write("in/a.json", lempo(thumbnail=ref(RED)))
        self.run_tool("migrate", "in/a.json", "-o", "out/")
        self.assertEqual(self.files("out"), self.files("in"))

    def test_an_image_never_replaces_another_file(self):
        for folder, image in [("red", RED), ("blue", BLUE)]:
            self.write(f"{folder}/dot.png", image)
            self.write(f"{folder}/{folder}.json", lempo("dot.png"))
        found = self.assert_refused("output-conflict", "migrate", "red/red.json", "-o", "blue/", status=2)
        self.assert_points_at(found, "red/red.json", "/states/0/customShapeRefs/0", "dot.png")
        self.assert_refused("output-conflict", "migrate", "red/red.json", "-o", "new/dot.png", status=2)
        self.assertEqual(self.read("blue/dot.png"), BLUE)
        self.run_tool("migrate", "red", "blue", "-o", "out", status=2)
        self.assertEqual(self.files("out"), ["dot.png", "red.json"] if self.read("out/dot.png") == RED
                         else ["blue.json", "dot.png"])

    def test_no_image_is_written_outside_the_output_folder(self):
        self.write("dot.png", RED)
        self.write("in/a.json", lempo("../dot.png"))
        self.assert_refused("output-conflict", "migrate", "in/a.json", "--asset-root", ".", "-o", "x/y/", status=2)
        self.run_tool("migrate", "in/a.json", "--asset-root", ".", "-o", "out/")
        self.assertEqual(self.files("out"), ["a.json"])

    def test_a_model_that_stays_behind_is_reported(self):
        self.write("a.json", lempo(models={"file": "ship.glb"}))
        found = self.diagnostics("migrate", "a.json", "-o", "out/", status=0)
        self.assertEqual([entry["pointer"] for entry in found if entry["severity"] == "warning"], ["/models/file"])

    def test_refs_and_embed_name_the_tool_that_has_them(self):
        self.write("a.json", lempo())
        for mode in ["refs", "embed"]:
            found = self.assert_refused("cannot-rewrite", "migrate", "a.json", "-o", "b.json", f"--{mode}")
            self.assertIn(f"nebula-export --mode {mode}", found["fix"])


class OtherTools(LempoTest):
    def round_trip(self, name):
        """The effect in the file's bundle, which every other form packs to as well."""
        self.run_tool("pack", name, "-o", "a.nebula")
        self.run_tool("unpack", "a.nebula", "-o", "unpacked")
        self.run_tool("export", name, "--mode", "embed", "-o", "embedded.json")
        self.run_tool("export", name, "--mode", "refs", "-o", "refs")
        self.run_tool("migrate", name, "-o", "migrated/a.json")
        for form in ["unpacked", "embedded.json", "refs", "migrated/a.json"]:
            self.run_tool("pack", form, "-o", "again.nebula")
            self.assertEqual(self.read("again.nebula"), self.read("a.nebula"), form)
        return self.read_json("unpacked/system.json")

    def test_images_become_assets(self):
        self.write("a", RED)
        self.write("aRef", BLUE)
        documents = [lempo("a", "aRef", "a"), lempo()]
        healed, _ = self.heal(documents)
        self.assertEqual(self.round_trip("a.json"), {"version": 3, "emitters": [
            {"kind": "lempo", "effect": healed[0], "images": {"a": ref(RED), "aRef": ref(BLUE)}, "children": []},
            {"kind": "lempo", "effect": healed[1], "images": {}, "children": []}]})
        self.assertEqual(self.read(f"unpacked/assets/{sha256(BLUE)}"), BLUE)

    def test_a_missing_image_points_at_its_name(self):
        self.write("dot.png", RED)
        document = lempo("dot.png", "img/gone.png")
        wrapped = {"emitters": [{"kind": "lempo", "effect": document}]}
        for saved, start in [(document, ""), ([lempo(), document], "/1"), (wrapped, "/emitters/0/effect"),
                             ({"particleSystemState": wrapped}, "/particleSystemState/emitters/0/effect")]:
            self.write("a.json", saved)
            found = self.assert_refused("asset-missing", "pack", "a.json")
            self.assert_points_at(found, "a.json", start + "/states/0/customShapeRefs/1", "gone.png")

    def test_a_written_emitter_is_healed_and_keeps_its_own_images(self):
        self.write("b.png", BLUE)
        emitter = {"kind": "lempo", "effect": lempo("a.png", "b.png"), "images": {"a.png": data_uri(RED)}}
        self.write("a.json", {"emitters": [emitter]})
        [packed] = self.round_trip("a.json")["emitters"]
        self.assertEqual((packed["effect"]["version"], packed["images"]),
                         ("1.2", {"a.png": ref(RED), "b.png": ref(BLUE)}))

    def test_a_written_emitter_is_validated(self):
        for emitter, code in [({}, "lempo-invalid"), ({"effect": "a.json"}, "lempo-invalid"),
                              ({"effect": lempo("a.png"), "images": []}, "wrong-type")]:
            self.write("a.json", {"emitters": [{"kind": "lempo", **emitter}]})
            self.assert_refused(code, "pack", "a.json")

    def test_packing_warns_of_replaced_values_only(self):
        self.write("a.json", lempo(birth={"easing": "bounce"}))
        found = self.diagnostics("pack", "a.json", status=0)
        self.assertEqual([entry["pointer"] for entry in found], ["/states/0/easing"])

    def test_an_old_effect_with_lempos_keys_is_not_taken_for_one(self):
        self.write("a.json", lempo() | effect() | {"version": 0})
        self.assertIn("rate", self.round_trip("a.json")["emitters"][0])

    @needs_outside_data
    def test_real_files_heal_and_round_trip(self):
        shutil.copytree(Path(OUTSIDE) / "corpus/lempo", self.dir / "real", copy_function=shutil.copyfile)
        (self.dir / "real").chmod(0o755)
        names = [name for name in self.files("real") if name.endswith(".json")]
        self.assertGreaterEqual(len(names), 14)
        self.run_tool("migrate", "real", "-o", "out")
        self.assertEqual(self.files("out"), self.files("real"))
        self.assertEqual(self.diagnostics("migrate", "out", "--in-place", status=0), [])
        self.assertEqual(self.heal(lempo())[0]["emitter"]["trails"],
                         self.read_json("real/Default.json")["emitter"]["trails"])
        for name in names:
            saved = self.read_json(f"real/{name}")
            states = [document["states"] for document in (saved if isinstance(saved, list) else [saved])]
            emitters = self.round_trip(f"real/{name}")["emitters"]
            self.assertEqual([emitter["effect"]["states"] for emitter in emitters], states, name)
