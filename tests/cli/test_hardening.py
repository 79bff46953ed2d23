import json
import os
import resource
import subprocess
import unittest

import bundles
from support import BUILD, FIXTURES, IS_NATIVE, RED, ToolTest, data_uri, effect, emitter, item, png, png_chunk

MIB = 2**20
IS_SANITIZED = "NEBULA_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


def capped():
    # Node.js reserves gigabytes of addresses that it never uses, so it is held by what it can write to.
    resource.setrlimit(resource.RLIMIT_AS if IS_NATIVE else resource.RLIMIT_DATA, (200 * MIB, 200 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


class AsPeopleSaveThem(ToolTest):
    def german_locale(self):
        """Few machines have this locale, and asking for one that is absent quietly gives "C"."""
        (self.dir / "locales").mkdir()
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.dir / "locales/de_DE.UTF-8"], check=True)
        settings = {"LOCPATH": str(self.dir / "locales"), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=os.environ | settings), b",\n")
        return settings

    def test_encodings_names_folders_and_locales_change_nothing(self):
        text = json.dumps({**effect("img/étoile 1.png"), "name": "feu d'été", "scale": 1.5},
                          indent=1, ensure_ascii=False)
        saved = [text.encode(), text.encode("utf-8-sig"), text.encode("utf-16"), text.encode("utf-16-be"),
                 text.replace("\n", "\r\n").encode(), text.replace("\n", "\r").encode()]
        self.write("mes effets/img/étoile 1.png", RED)
        paths = [self.write(f"mes effets/été {index}.JSON", content) for index, content in enumerate(saved)]
        (self.dir / "mes effets").chmod(0o555)
        locales = [{"LC_ALL": "C"}, self.german_locale(), {"LC_ALL": "nonsense"}]
        results = {self.run_tool("pack", path, "-o", "-", env=locale).stdout for path in paths for locale in locales}
        self.assertEqual(len(results), 1)
        self.assertIn("feu d'été".encode(), results.pop())
        summaries = {self.run_tool("step", paths[0], "--dt", "0.025", env=locale).stdout for locale in locales}
        self.assertEqual(len(summaries), 1)
        self.assertIn(b"verified 6 effects", self.run_tool("verify", "mes effets").stdout)

    def test_an_encoding_that_cannot_be_told_is_named(self):
        for encoding in ["cp1252", "utf-32"]:
            self.write("a.json", '{"emitters": [], "name": "été"}'.encode(encoding))
            self.assert_refused("bad-encoding", "verify", "a.json")


@unittest.skipIf(IS_SANITIZED, "AddressSanitizer cannot run under a memory cap")
class Limits(ToolTest):
    """Each default limit: a refusal within 200 MiB and 10 seconds of processor time, and success just inside."""

    def assert_past(self, flag, *command):
        self.assertIn(flag, self.run_tool(*command, "-j", 1, status=1, preexec_fn=capped).messages)

    def sparse(self, name, start, size):
        os.truncate(self.write(name, start), size)

    def test_document(self):
        self.sparse("a.json", "{", 512 * MIB + 1)
        self.assert_past("--max-document-bytes", "verify", "a.json")
        self.run_tool("migrate", "-", "--check", input=b'{"version": 3, "emitters": []}'.ljust(512 * MIB))

    def test_nesting(self):
        def nested(levels):
            return self.write("a.json", '{"emitters": [], "id": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}")
        self.assert_past("--max-nesting", "pack", nested(65))
        self.run_tool("pack", nested(64))

    def test_assets(self):
        uris = [data_uri(RED + str(index).encode()) for index in range(4097)]
        self.assert_past("--max-assets", "pack", self.write("a.json", effect(*uris)))
        self.run_tool("pack", self.write("a.json", effect(*uris[1:])))
        self.run_tool("migrate", "a.nebula", "--check")

    def test_one_asset(self):
        self.write("a.json", effect("a.png"))
        self.sparse("a.png", RED, 256 * MIB + 1)
        self.assert_past("--max-asset-bytes", "pack", "a.json")
        self.sparse("a.png", RED, 256 * MIB)
        self.run_tool("pack", "a.json", "-o", os.devnull)

    def test_bundle(self):
        self.assert_past("--max-bundle-bytes", "unpack", self.write("a.nebula", bundles.DAMAGED["bundle too large"][0]))
        for index in range(8):
            self.sparse(f"{index}.png", RED + bytes([index]), 256 * MIB - 1024)
        self.run_tool("pack", self.write("a.json", effect(*(f"{index}.png" for index in range(8)))), "-o", os.devnull)

    def test_texture(self):
        huge = RED[:8] + png_chunk(b"IHDR", (8193).to_bytes(4, "big") * 2 + RED[24:29]) + RED[33:]
        self.assert_past("--max-texture-size", "verify", self.write("a.json", effect(data_uri(huge))))
        self.run_tool("verify", self.write("a.json", effect(data_uri(png(8192, 8192)))))

    def test_particles(self):
        def burst(count):
            life = [item("Life", min=1)]
            return self.write("a.json", {"emitters": [emitter(life, rate={"particlesMin": count}, totalEmitTimes=1)]})
        self.assert_past("--max-particles", "step", burst(5_000_001))
        self.assert_past("--max-particles", "verify", burst(5_000_001))
        self.assertIn(b"5000000 particles", self.run_tool("step", burst(5_000_000), "--at", 1).stdout)

    def test_an_ordinary_effect_fits_under_the_cap(self):
        self.run_tool("verify", FIXTURES / "effects", "-j", 1, preexec_fn=capped)
