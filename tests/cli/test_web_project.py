"""The tools at the root of a web project: what a search passes over, and where a path is found."""
import json
import zipfile

from support import BLUE, RED, ToolTest, data_uri, effect, sha256

EFFECT = json.dumps(effect(data_uri(RED)))
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{sha256(RED)}\nsize 70\n"


class WebProject(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("package.json", {"name": "app"})
        self.write("src/fx/fire.json", EFFECT)

    def packed(self, *arguments):
        self.run_tool("pack", *(arguments or ["."]), "-o", ".packed")
        return self.files(".packed")

    def packed_image(self, name):
        self.run_tool("pack", name, "-o", ".a.nebula")
        with zipfile.ZipFile(self.dir / ".a.nebula") as bundle:
            [image] = [bundle.read(entry) for entry in bundle.namelist() if entry.startswith("assets/")]
        return image


class PassingOver(WebProject):
    OTHERS = {
        "dist/assets/index-4f2a.js": f"const e={EFFECT};function t(n){{return n}}t(e);",
        "dist/index.html": "<!doctype html>",
        "dist/fx/fire.json": EFFECT,
        "src/main.ts": "import fire from './fx/fire.json';\nexport const state = { emitters: [] };\nstart(fire);",
        "src/types.d.ts": "export declare const fire: { emitters: [] };",
        "src/store.js": "export const initial = { emitters: [], selected: null };",
        "src/bus.js": "export default { emitters: [mitt(), mitt()] };",
        "src/App.tsx": "export default function App() { return <p>It's {count > 1 && 'on'}</p>; }",
        "vite.config.js": "export default { plugins: [] };",
        "tsconfig.json": "{ /* comment */ }",
    }

    def test_built_scripts_and_app_code_are_passed_over_and_listed_on_request(self):
        for name, text in self.OTHERS.items():
            self.write(name, text)
        self.assertEqual(self.run_tool("verify", ".", "--strict").messages, "")
        listing = self.run_tool("verify", ".", "-v").messages
        for name in self.OTHERS.keys() - {"dist/index.html"}:
            self.assertIn(name, listing)
        self.assertEqual(self.packed(), ["src/fx/fire.nebula"])

    def test_an_effect_inside_app_code_is_told_of_at_its_line(self):
        self.write("src/torch.ts", f"export class Torch {{\n  light() {{\n    return load({EFFECT});\n  }}\n}}")
        [found] = self.diagnostics("verify", ".", "--strict", status=0)
        self.assertEqual((found["code"], found["line"]), ("passed-over", 3))

    def test_so_is_one_inside_a_component(self):
        for name, text in [("Fire.tsx", f"const fire = {EFFECT};\nexport const Fire = () => <Nebula json={{fire}} />;"),
                           ("Fire.vue", f"<script setup>const fire = {EFFECT};\nload(fire);</script><template/>")]:
            self.write(name, text)
            [found] = self.diagnostics("verify", ".", "--strict", status=0)
            self.assertEqual((found["code"], found["line"]), ("passed-over", 1))
            (self.dir / name).unlink()

    def test_another_programs_emitters_get_a_note_and_fail_nothing(self):
        for emitters in [["Coal", "Gas"], [{"name": "Cement", "co2": 11}]]:
            self.write("data.json", {"emitters": emitters})
            self.assertEqual([found["code"] for found in self.diagnostics("verify", ".", "--strict", status=0)],
                             ["passed-over"])
            self.run_tool("verify", "data.json", status=1)

    def test_a_stale_bundle_beside_its_source_is_replaced_only_on_the_advice_given(self):
        self.run_tool("pack", ".")
        self.write("src/fx/fire.json", effect(data_uri(BLUE)))
        for command in [["verify", ".", "--golden", "g", "--update"], ["pack", "."]]:
            self.assertIn("--exclude '*.nebula'", self.run_tool(*command, status=2).messages)
            self.run_tool(*command, "--exclude", "*.nebula")
        self.assertEqual(self.packed_image("src/fx/fire.nebula"), BLUE)

    def test_a_broken_data_module_is_never_passed_over(self):
        for text in ["export default { emitters: [{ life: 2 * 3 }] };", "export const fire = { emitters: [{ rate: ",
                     "const fire = { emitters: [{ life: tau() }] };\nfunction tau() {}\nexport default fire;"]:
            self.write("src/broken.js", text)
            self.assertEqual({found["severity"] for found in self.diagnostics("verify", ".")}, {"error"}, text)

    def test_a_file_that_is_named_is_never_passed_over(self):
        self.write("dist/app.js", self.OTHERS["dist/assets/index-4f2a.js"])
        self.run_tool("verify", ".", "dist/app.js", status=1)

    def test_effects_exported_into_a_build_folder_are_still_read(self):
        self.write("out/smoke.json", EFFECT)
        self.assertEqual(self.packed(), ["out/smoke.nebula", "src/fx/fire.nebula"])

    def test_a_file_that_may_have_been_an_effect_is_reported_by_every_tool(self):
        for content, code in [("", "empty-file"), (" \r\n", "empty-file"), (b"\xef\xbb\xbf", "empty-file"),
                              (bytes(4096), "empty-file"), (bytes(7), "empty-file"), (LFS_POINTER, "lfs-pointer"),
                              (LFS_POINTER.replace("\n", "\r\n"), "lfs-pointer")]:
            self.write("src/fx/lost.json", content)
            for command in [["verify", "."], ["pack", ".", "-o", ".packed"], ["inspect", "."]]:
                self.assertIn(f"lost.json: warning[{code}]", self.run_tool(*command).messages, content)
            self.run_tool("verify", ".", "--strict", status=1)

    def test_so_is_one_that_shares_its_stem_with_an_effect(self):
        self.write("src/fx/fire.jsonc", "")
        for command in [["pack", ".", "-o", ".packed"], ["verify", ".", "--golden", ".g", "--update"]]:
            self.assertIn("fire.jsonc: warning[empty-file]", self.run_tool(*command).messages)
        self.assertEqual(self.files(".packed"), ["src/fx/fire.nebula"])


class Exclusions(WebProject):
    def setUp(self):
        super().setUp()
        for name in ["src/fx/old/broken.json", "drafts/broken.wip.json"]:
            self.write(name, '{"emitters": [')

    def test_the_flag_leaves_paths_out(self):
        for first, second in [("old", "*.wip.json"), ("src/fx/old/", "./drafts"), ("**/old/**", "{drafts,tmp}/*")]:
            self.assertEqual(self.packed(".", "--exclude", first, "--exclude", second), ["src/fx/fire.nebula"])
        self.run_tool("verify", ".", "--exclude", "old", status=1)

    def test_the_configs_globs_start_at_its_folder(self):
        self.write("nebula.config.json", {"exclude": ["src/fx/old", "/drafts"]})
        for folder in [".", "src", "src/fx", self.dir]:
            self.run_tool("verify", folder)

    def test_what_is_named_is_not_excluded(self):
        self.write("nebula.config.json", {"exclude": ["drafts"]})
        for name in ["drafts", "drafts/broken.wip.json"]:
            self.assertEqual([found["code"] for found in self.diagnostics("verify", name)], ["syntax"])

    def test_a_malformed_glob_is_refused(self):
        self.assertIn("--exclude", self.run_tool("verify", ".", "--exclude", "{a,b", status=2).messages)


class Paths(WebProject):
    def test_a_path_from_the_root_is_found_in_the_folder_that_is_served(self):
        for root in ["public", "static"]:
            self.write(f"{root}/img/dot.png", RED if root == "public" else BLUE)
            self.write(f"{root}/fx/deep/a.json", effect("/img/dot.png?v=2"))
        self.assertEqual(self.packed_image("public/fx/deep/a.json"), RED)
        self.assertEqual(self.packed_image("static/fx/deep/a.json"), BLUE)

    def test_an_effect_among_the_sources_uses_its_packages_public_folder(self):
        self.write("public/dot.png", BLUE)
        self.write("src/a.json", effect("/dot.png"))
        self.assertEqual(self.packed_image("src/a.json"), BLUE)

    def test_a_path_from_the_root_cannot_leave_that_folder(self):
        self.write("private.png", RED)
        self.write("public/a.json", effect("/../private.png"))
        self.run_tool("pack", "public/a.json", status=1)

    def test_an_imported_image_is_found_anywhere_in_the_package(self):
        self.write("src/img/dot.png", BLUE)
        for head in ["import dot from '../img/dot.png';", "import dot from '@/img/dot.png?url'",
                     "const dot = require('../img/dot.png');",
                     "const dot = new URL('../img/dot.png', import.meta.url).href;"]:
            self.write("src/fx/a.js", head + "\nexport default " + json.dumps(effect("DOT")).replace('"DOT"', "dot"))
            self.assertEqual(self.packed_image("src/fx/a.js"), BLUE, head)

    def test_an_import_cannot_leave_the_package(self):
        self.write("private.png", RED)
        self.write("vendor/package.json", {})
        self.write("vendor/a.js", "import dot from '../private.png';\nexport default "
                   + json.dumps(effect("DOT")).replace('"DOT"', "dot"))
        self.run_tool("pack", "vendor/a.js", status=1)


class Constants(ToolTest):
    def read_module(self, text):
        self.write("a.ts", text)
        return json.loads(self.run_tool("migrate", "a.ts", "-o", "-").stdout)["emitters"][0]

    def test_a_name_stands_for_its_literal(self):
        emitter = self.read_module("""
            export const UP = 2.5;
            const ONE = 1, FOREVER = Infinity;
            const position: Point = { x: -UP, y: UP } as const;
            const rate = { particlesMin: ONE };
            export default { emitters: [{ rate, position, life: FOREVER, id: 'UP' }] };""")
        self.assertEqual(emitter, {"rate": {"particlesMin": 1}, "position": {"x": -2.5, "y": 2.5}, "life": None,
                                   "id": "UP", "children": []})

    def test_a_name_whose_value_is_not_certain_is_refused(self):
        for head, value in [("let a = 1;", "a"), ("const a = 1;", "b"), ("const a = { b: 1 };", "a.b"),
                            ("const a = 1;", "a + 1"), ("import a from './other.js';", "a"), ("const a = a;", "1"),
                            ("const a = [1]; a.push(2);", "a"), ("const a = 'x';", "-a")]:
            self.write("a.js", f"{head}\nexport default {{ emitters: [{{ life: {value} }}] }};")
            self.assert_refused("computed-value", "pack", "a.js")

    def test_a_finding_is_placed_where_its_value_is_written(self):
        self.write("a.js", "const fade = {\n  alphaa: 1 };\n\nexport default { emitters: [{ rate: {}, initializers: [],"
                           " behaviours: [{ type: 'Alpha', properties: fade }] }] };")
        found = self.diagnostics("verify", "a.js", "--no-step", status=0)
        self.assertEqual([entry["line"] for entry in found if entry["code"] == "key-ignored"], [2])

    def test_constants_cannot_multiply_past_the_limit(self):
        lines = ["const a0 = [1, 2];", *(f"const a{i + 1} = [a{i}, a{i}, a{i}];" for i in range(60))]
        self.write("a.js", "\n".join(lines) + "\nexport default { emitters: [], notes: a60 };")
        self.assertEqual([found["code"] for found in self.diagnostics("pack", "a.js")], ["limit-exceeded"])
