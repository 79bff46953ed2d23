"""The proof beside an output, and nebula-verify --proof."""
import base64
import json

from optimizing import SMALL, OptimizeTest
from support import data_uri, png, sha256
from textures import glow, sparks

GLOW = glow(64)
QUALITY = ["--quality", 40, *SMALL]


class Proofs(OptimizeTest):
    def setUp(self):
        super().setUp()
        self.write("fx/deep/a.json", sparks(GLOW, radius=20))

    def assert_fails(self, code, says, status=4):
        self.assert_refused(code, "verify", "fx", "--proof", "out", status=status, says=says)

    def forge(self, change):
        """Changes the embedded output, and brings the hashes in its proof into line."""
        output, proof = self.read_json("out/deep/a.embed.json"), self.read_json("out/deep/a.proof.json")
        change(output)
        self.write("out/deep/a.embed.json", output)
        self.run_tool("pack", "out/deep/a.embed.json", "-o", "forged.nebula")
        proof["outputRef"] = self.json_in("forged.nebula", "manifest.json")["systemRef"]
        texture = output["emitters"][0]["initializers"][0]["properties"]["texture"]
        proof["textures"][0]["after"]["ref"] = "sha256:" + sha256(base64.b64decode(texture.split(",")[1]))
        self.write("out/deep/a.proof.json", proof)

    def test_it_holds_in_every_mode(self):
        modes = [["bundle"], ["embed"], ["refs"], ["refs", "--base-url", "/fx"], ["refs", "--shared-assets"]]
        for index, mode in enumerate(modes):
            with self.subTest(mode):
                self.optimize("fx", "-o", f"out{index}", "--mode", *mode, *QUALITY)
                self.run_tool("verify", "fx", "--proof", f"out{index}", "--strict")
        for output, proof in [("b.nebula", "b.proof.json"), ("c", "c.proof.json"), ("d/", "d/system.proof.json")]:
            self.optimize("fx/deep/a.json", "-o", output, "--mode", "bundle" if "." in output else "refs")
            for named in [proof, output]:
                self.run_tool("verify", "fx/deep/a.json", "--proof", named, "--strict")

    def test_a_search_passes_over_proofs(self):
        self.optimize("fx", "-o", "out")
        files = json.loads(self.run_tool("verify", "out", "--json", "--strict").stdout)["files"]
        self.assertEqual([file["path"] for file in files], ["out/deep/a.nebula"])

    def test_what_is_missing_or_stale_is_told(self):
        (self.dir / "out").mkdir()
        self.assert_fails("proof-missing", "a.proof.json")
        self.optimize("fx", "-o", "out", *QUALITY)
        self.write("fx/nebula.config.json", {"quality": 45})
        self.assert_fails("proof-mismatch", "must have 45 dB")
        self.write("fx/nebula.config.json", {"size": 1080, "camera": [0, 0, 60]})
        self.assert_fails("proof-mismatch", "in the project's view")
        self.write("fx/nebula.config.json", {"credits": {sha256(GLOW): {"license": "MIT"}}})
        self.assert_fails("proof-mismatch", "other credits")
        self.write("fx/nebula.config.json", {})
        self.run_tool("pack", "fx", "-o", "out")
        self.assert_fails("proof-mismatch", "a.nebula has changed")
        self.write("fx/deep/a.json", sparks(GLOW, radius=21))
        self.assert_fails("proof-mismatch", "this effect has changed")
        (self.dir / "out/deep/a.nebula").unlink()
        self.assert_fails("proof-missing", "a.nebula")

    def test_a_forged_output_is_found_out(self):
        def swap_texture(output):
            output["emitters"][0]["initializers"][0]["properties"]["texture"] = data_uri(png(64, 64))

        for flags, change, says in [(QUALITY, swap_texture, "dB at step"), ([], swap_texture, "other pixels"),
                                    (QUALITY, lambda output: output.update(preParticles=7), "more than its textures")]:
            with self.subTest(says):
                self.optimize("fx", "-o", "out", "--mode", "embed", *flags)
                self.forge(change)
                self.assert_fails("proof-mismatch", says)

    def test_a_damaged_proof_is_refused(self):
        self.optimize("fx", "-o", "out", *QUALITY)
        proof = self.read_json("out/deep/a.proof.json")
        for damage, says in [({"proofVersion": 2}, "newer"), ({"output": "../a.nebula"}, "beside the proof"),
                             ({"textures": [1]}, '"before"'), ({"quality": 0}, "not a quality"),
                             ({"judged": {"view": {"size": 0}}}, "damaged")]:
            self.write("out/deep/a.proof.json", {**proof, **damage})
            self.assert_fails("proof-damaged", says, status=1)
        self.write("out/deep/a.proof.json", json.dumps(proof)[:99])
        self.assert_fails("proof-damaged", "damaged", status=1)

    def test_a_proof_that_git_has_given_other_line_ends_holds(self):
        self.optimize("fx", "-o", "out", *QUALITY)
        proof = "out/deep/a.proof.json"
        self.write(proof, b"\xef\xbb\xbf" + self.read(proof).replace(b"\n", b"\r\n"))
        self.run_tool("verify", "fx", "--proof", "out", "--strict")
