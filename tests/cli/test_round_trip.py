"""No effect is changed: keys, their order, numbers and texture bytes survive every route."""
import base64
import json
import random
import struct
from pathlib import Path

from support import FIXTURES, OUTSIDE, ToolTest, data_uri, item, needs_outside_data, png, sha256

# Generated documents hold unknown types and lack a rate on purpose: the pipeline must carry those too.
NOT_MEANT_TO_RUN = ["--ignore", "missing-field,unknown-type"]
ASSET_KEYS = {"texture", "src"}


def meaning(value, folder, key=None):
    """The document with its key order, its numbers' bits, and the hash of each texture's bytes."""
    if key in ASSET_KEYS and isinstance(value, dict):
        return sha256((folder / "assets" / value["$ref"].removeprefix("sha256:")).read_bytes())
    if key in ASSET_KEYS and value.startswith("data:"):
        return sha256(base64.b64decode(value.partition(",")[2]))
    if key in ASSET_KEYS:
        return sha256((folder / value.removeprefix("https://cdn.example/fx/")).read_bytes())
    if isinstance(value, dict):
        return [(name, meaning(member, folder, name)) for name, member in value.items()]
    if isinstance(value, list):
        return ["list", *(meaning(member, folder) for member in value)]
    return value.hex() if isinstance(value, float) else value


def read_as_browser(path):
    return json.loads(path.read_bytes(), parse_int=float)


def as_migrated(effect):
    def with_children(emitter):
        return {**emitter, "children": [with_children(child) for child in emitter.get("children", [])]}
    return {"version": 3.0, **effect, "emitters": [with_children(emitter) for emitter in effect["emitters"]]}


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.images = [png(1 + i, 1, self.random.randbytes(4)) for i in range(4)]

    def text(self):
        return "".join(self.random.choices('abz09 ~/"\\\n\t\0\x7féß日😀\u2028', k=self.random.randrange(8)))

    def number(self):
        bits = struct.unpack("<d", self.random.randbytes(8))[0]
        return self.random.choice([bits if bits - bits == 0 else 0.5, self.random.randint(-10**6, 10**6), -0.0,
                                   round(self.random.uniform(-9, 9), 3), 10.0 ** self.random.randint(-9, 23)])

    def members(self, depth):
        return {"k" + self.text(): self.value(depth) for _ in range(self.random.randrange(5))}

    def value(self, depth):
        makers = [self.number, self.number, self.text, lambda: self.random.choice([None, True, False, "\ud800"])]
        if depth < 3:
            makers += [lambda: self.members(depth + 1), lambda: list(self.members(depth + 1).values())]
        return self.random.choice(makers)()

    def shuffled(self, members):
        return dict(self.random.sample(list(members.items()), len(members)))

    def emitter(self, depth):
        sprite = item("BodySprite", texture=data_uri(self.random.choice(self.images)), **self.members(1))
        emitter = {"initializers": [item("Unknown", **self.members(1)), sprite], **self.members(0)}
        if depth < 3 and self.random.random() < 0.5:
            emitter["children"] = [self.emitter(depth + 1) for _ in range(self.random.randrange(3))]
        return self.shuffled(emitter)

    def document(self):
        effect = self.shuffled({"emitters": [self.emitter(0) for _ in range(3)], **self.members(0)})
        is_wrapped = self.random.random() < 0.3
        return {"headerState": self.members(1), "particleSystemState": effect} if is_wrapped else effect


class RoundTrip(ToolTest):
    def take_every_route(self, source, *verify_flags):
        self.run_tool("migrate", source, "-o", "migrated")
        self.run_tool("migrate", "migrated", "-o", "again")
        self.run_tool("migrate", "migrated", "--check")
        self.run_tool("pack", source, "-o", "packed")
        self.run_tool("verify", "packed", *verify_flags)
        self.run_tool("unpack", "packed", "-o", "unpacked")
        self.run_tool("export", "packed", "-o", "embed", "--mode", "embed")
        self.run_tool("export", "packed", "-o", "refs", "--mode", "refs")
        self.run_tool("export", "packed", "-o", "urls", "--mode", "refs", "--base-url", "https://cdn.example/fx")
        for folder in ["migrated", "unpacked", "embed"]:
            self.run_tool("export", folder, "-o", f"repacked-{folder}")

        # Lempo files have a test of their own.
        originals = [file for file in sorted(source.glob("*.json")) if b'"states"' not in file.read_bytes()]
        self.assertGreater(len(originals), 0)
        for original in originals:
            with self.subTest(original.name):
                self.assert_unchanged(original)

    def assert_unchanged(self, original):
        name, saved = original.stem, read_as_browser(original)
        effect = as_migrated(saved.get("particleSystemState", saved))
        for route in [f"unpacked/{name}/system.json", f"refs/{name}/system.json", f"embed/{name}.embed.json"]:
            path = self.dir / route
            self.assertEqual(meaning(read_as_browser(path), path.parent), meaning(effect, original.parent))
        self.assertEqual(meaning(read_as_browser(self.dir / f"urls/{name}/system.json"), self.dir / "urls"),
                         meaning(effect, original.parent))

        wrapped = {**saved, "particleSystemState": effect} if "particleSystemState" in saved else effect
        self.assertEqual(meaning(read_as_browser(self.dir / f"migrated/{name}.json"), self.dir / "migrated"),
                         meaning(wrapped, original.parent))
        self.assertEqual(self.read(f"again/{name}.json"), self.read(f"migrated/{name}.json"))
        for folder in ["migrated", "unpacked", "embed"]:
            self.assertEqual(self.read(f"repacked-{folder}/{name}.nebula"), self.read(f"packed/{name}.nebula"))

    def test_our_effects(self):
        self.take_every_route(FIXTURES / "effects")

    @needs_outside_data
    def test_real_effects(self):
        self.take_every_route(Path(OUTSIDE) / "corpus/three-nebula")

    def test_generated_documents(self):
        for seed in range(150):
            self.write(f"in/{seed}.json", json.dumps(Generator(seed).document(), indent=seed % 3 or None))
        self.take_every_route(self.dir / "in", *NOT_MEANT_TO_RUN)

    def test_a_large_texture_survives(self):
        image = png(1024, 1024, rows=b"".join(b"\0" + random.Random(y).randbytes(4096) for y in range(1024)))
        self.write("in/large.json", {"emitters": [{"initializers": [item("Texture", texture=data_uri(image))]}]})
        self.take_every_route(self.dir / "in", *NOT_MEANT_TO_RUN)
