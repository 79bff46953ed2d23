"""Edits each field of an effect in turn. An edit that its golden lets through must change nothing that nebula-step
gives: no digest, pixel or sample."""
import copy
import json
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import BUILD, FIXTURES, OUTSIDE, ROOT, ToolTest, needs_outside_data, png, ref, sha256

CONTRACTS = json.loads((ROOT / "libnebula/contracts/contracts.json").read_text())
# Under the sanitizers, which are far slower, one field in so many is edited.
THINNING = int(os.environ.get("NEBULA_EDIT_EVERY", 1))
OTHER_SOUND = (ROOT / "tests/cases/verify/pcm16.wav").read_bytes()
OTHER_IMAGE = png(512, 512, colour=(40, 90, 255, 200))


def choices_in(node):
    """Every list of allowed words in the contracts."""
    if isinstance(node, dict):
        node = list(node.values())
    if not isinstance(node, list):
        return []
    if len(node) > 1 and all(isinstance(word, str) for word in node):
        return [node]
    return [words for child in node for words in choices_in(child)]


CHOICES = choices_in(CONTRACTS) + [["NormalBlending", "AdditiveBlending"], ["easeLinear", "easeInQuad"]]


def fields_of(value, path=()):
    if isinstance(value, dict) and "$ref" not in value:
        members = value.items()
    elif isinstance(value, list):
        members = enumerate(value)
    else:
        return [path]
    return [field for key, member in members for field in fields_of(member, (*path, key))]


def other_word(word, chance):
    if word.startswith("#"):
        return f"#{chance.randrange(1 << 24):06x}"
    others = [other for words in CHOICES if word in words for other in words if other != word]
    return chance.choice(others) if others else word + "x"


def other_value(key, value, chance):
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return other_word(value, chance)
    if isinstance(value, dict):
        return ref(OTHER_SOUND if key == "src" else OTHER_IMAGE)
    if not value:
        return chance.choice([1, 3, 30])
    edited = value * chance.choice([0.5, 0.9, 1.1, 1.5])
    return edited if isinstance(value, float) or abs(value) == 1 else round(edited)


def edited(effect, path, chance):
    result = parent = copy.deepcopy(effect)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = other_value(path[-1], parent[path[-1]], chance)
    return result


class Edits(ToolTest):
    def observe(self, name, steps, has_sound):
        """All that nebula-step gives of an effect, or None when it refuses."""
        out = self.dir / "seen" / name

        def step(*flags):
            return subprocess.run([BUILD / "bin/nebula-step", self.dir / f"fx/{name}.json", "--asset-root", "assets",
                                   "-j", "1", "--json", *flags], cwd=self.dir, capture_output=True)

        result = step("--at", ",".join(map(str, steps)), "--png", out, "--size", "48x48", "--camera", "30,40,150")
        if result.returncode != 0:
            return None
        if has_sound:
            self.assertEqual(step("--wav", out / "a.wav", "--start", "0", "--duration", "4").returncode, 0)
        digests = [entry["digest"] for entry in json.loads(result.stdout)["files"][0]["steps"]]
        return digests, [path.read_bytes() for path in sorted(out.iterdir())]

    def prepare(self, source):
        """Returns the effect with refs for its assets, and records its golden."""
        for folder in ["fx", "g", "seen", "assets"]:
            shutil.rmtree(self.dir / folder, ignore_errors=True)
        self.run_tool("export", source, "--mode", "refs", "-o", ".")
        for data in [OTHER_IMAGE, OTHER_SOUND]:
            self.write(f"assets/{sha256(data)}.{'wav' if data is OTHER_SOUND else 'png'}", data)
        effect = self.read_json("system.json")
        self.write("fx/original.json", effect)
        self.run_tool("verify", "fx", "--golden", "g", "--update", "--asset-root", "assets")
        return effect

    def let_through(self, names):
        recorded = list((self.dir / "g").iterdir())
        for name in names:
            for path in recorded:
                os.link(path, path.with_name(path.name.replace("original", name)))
        result = subprocess.run([BUILD / "bin/nebula-verify", "fx", "--golden", "g", "--asset-root", "assets",
                                 "--json"], cwd=self.dir, capture_output=True)
        self.assertIn(result.returncode, [0, 1, 4], result.stderr)
        return {Path(file["path"]).stem for file in json.loads(result.stdout)["files"]
                if not any(found["code"].startswith("golden-") for found in file["diagnostics"])
                and not any(found["severity"] == "error" for found in file["diagnostics"])}

    def check(self, source):
        chance = random.Random(source.name)
        effect = self.prepare(source)
        fields = {f"edit{i}": path for i, path in enumerate(fields_of(effect["emitters"], ("emitters",))[::THINNING])}
        for name, path in fields.items():
            self.write(f"fx/{name}.json", edited(effect, path, chance))
        passed = self.let_through(fields)
        self.assertIn("original", passed)
        # The last is half as far again as the golden of an endless effect goes.
        steps = sorted({2, 5, 12, *chance.sample(range(15, 150), 4), chance.randrange(150, 600), 900})
        has_sound = '"src"' in json.dumps(effect)
        with ThreadPoolExecutor() as pool:
            seen = dict(zip(passed, pool.map(lambda name: self.observe(name, steps, has_sound), passed)))
        self.assertIsNotNone(seen["original"])
        self.assertEqual([fields[name] for name in passed if seen[name] != seen["original"]], [])
        return len(fields), len(fields) + 1 - len(passed)

    def check_all(self, sources):
        edits = caught = 0
        for source in sources:
            with self.subTest(source.name):
                counts = self.check(source)
                edits, caught = edits + counts[0], caught + counts[1]
        print(f"{edits} edits of {len(sources)} effects, of which {caught} failed and the rest changed nothing")
        self.assertGreater(caught, 0)

    def test_our_effects(self):
        self.check_all(sorted(path for path in (FIXTURES / "effects").iterdir() if path.suffix in [".json", ".js"]))

    @needs_outside_data
    def test_real_effects(self):
        self.check_all(sorted(Path(OUTSIDE, "corpus").glob("*/*.json")))
