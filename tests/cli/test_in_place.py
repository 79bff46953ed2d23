"""nebula-migrate --in-place changes only the text that it must."""
import json

from support import RED, ToolTest, data_uri, effect, ref, sha256


class InPlace(ToolTest):
    def assert_becomes(self, before, after, *flags):
        self.write("a.json", before)
        self.run_tool("migrate", "a.json", "--in-place", *flags)
        self.assertEqual(self.read("a.json"), after if isinstance(after, bytes) else after.encode())

    def test_a_compact_file_keeps_its_lines_and_numbers(self):
        self.assert_becomes(
            '{\n  "emitters": [\n    {"rate": {"a": 1.50, "b": 1e2}, "c": [1,2], "d": "\\u00e9\\/\\\\"}\n  ]\n}',
            '{\n  "version": 3,\n  "emitters": [\n'
            '    {"rate": {"a": 1.50, "b": 1e2}, "c": [1,2], "d": "\\u00e9\\/\\\\", "children": []}\n  ]\n}')

    def test_each_usual_layout_is_continued(self):
        old, new = {"emitters": [{"rate": {}}]}, {"version": 3, "emitters": [{"rate": {}, "children": []}]}
        for style in [{}, {"separators": (",", ":")}, {"indent": 4}, {"indent": "\t"}, {"indent": 0}]:
            for line_end in ["\n", "\r\n", "\r"]:
                self.assert_becomes(*(json.dumps(value, **style).replace("\n", line_end) for value in [old, new]))

    def test_comments_stay_with_what_they_describe(self):
        self.assert_becomes(
            '// fire\n{ // mine\n  /* all */ "emitters": [{\n    "rate": {} // slow\n    // end\n  }]\n} // bye',
            '// fire\n{ // mine\n  "version": 3,\n  /* all */ "emitters": [{\n    "rate": {}, // slow\n'
            '    "children": []\n    // end\n  }]\n} // bye')

    def test_json5_stays_json5(self):
        self.assert_becomes("{version: 1, emitters: [{life: Infinity, 'rate': {a: 0xff, b: - .5, c: ('x')},},]};",
                            "{version: 3, emitters: [{life: Infinity, 'rate': {a: 0xff, b: - .5, c: ('x')}, "
                            "children: [],},]};")

    def test_the_encoding_and_its_mark_stay(self):
        for mark in ["", "\ufeff"]:
            for encoding in ["utf-8", "utf-16-le", "utf-16-be"]:
                self.assert_becomes(*(f'{mark}{{"version": {version}, "emitters": [], "n": "é€🔥"}}'.encode(encoding)
                                      for version in [2, 3]))

    def test_a_repair_touches_only_its_values(self):
        def text(initializer, behaviour):
            return ('{"version": 3, "emitters": [{"rate": {"perSecondMin": 0.10},\n'
                    f' "initializers": [{{"type": "Position", "properties": {{\n{initializer}\n }}}}],\n'
                    f' "behaviours": [{{"type": "RandomDrift", "properties": {{ {behaviour} }}}}]}}]}}')

        self.assert_becomes(
            text('  "zoneType": "SphereZone",\n  "radius": 1.0, // small\n  "x": 9,\n  "y": 0,\n  "z": 0',
                 '"driftX" : 5.0, "delay": "1"'),
            text('  "zoneType": "SphereZone",\n  "x": 9,\n  "y": 0,\n  "z": 0,\n  "radius": 1.0 // small',
                 '"x" : 5.0, "delay": 1'),
            "--fix-code", "zone-keys-out-of-order,drift-keys-ignored")

    def test_a_new_ref_is_laid_out_like_its_neighbours(self):
        def text(texture, **style):
            document = effect(texture)
            document["emitters"][0]["children"] = []
            return json.dumps({"version": 3, **document}, **style)

        for style in [{}, {"indent": 3}]:
            self.assert_becomes(text(data_uri(RED), **style), text(ref(RED), **style), "--refs")
            self.assert_becomes(text(ref(RED), **style), text(data_uri(RED), **style), "--embed")

    def test_a_comment_is_never_lost(self):
        self.write(f"assets/{sha256(RED)}", RED)
        text = json.dumps(effect(ref(RED))).replace('"$ref"', '/* the dot */ "$ref"')
        self.write("a.json", text)
        self.assert_refused("cannot-rewrite", "migrate", "a.json", "--in-place", "--embed", says="comments")
        self.assertEqual(self.read("a.json").decode(), text)
