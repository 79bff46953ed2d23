"""What browsers take is taken, what is broken is found, and what is too large is refused from its header."""
import json
import resource
import struct

import media
from support import BUILD, FIXTURES, ToolTest, data_uri, effect, native_only, png, png_chunk
from test_sound import sound, stock


class Media(ToolTest):
    def faults_of(self, effects):
        for name, content in effects.items():
            self.write(f"fx/{name}.json", content)
        files = json.loads(self.run_tool("verify", "fx", "--json", status=[0, 1]).stdout)["files"]
        return {file["path"][3:-5]: [found["code"] for found in file["diagnostics"]
                                     if found["code"].startswith(("image-", "sound-"))] for file in files}

    def check(self, files, make_effect, code):
        cut = {f"cut-{name}": content[:len(content) * 2 // 3] for name, content in files.items()}
        found = self.faults_of({name: make_effect(data_uri(content)) for name, content in (files | cut).items()})
        self.assertEqual({name: found[name] for name in files}, dict.fromkeys(files, []))
        return [name[4:] for name in cut if found[name] != [code]]

    def test_images_are_taken_until_they_are_cut_off(self):
        # Only the first frame of a GIF is read.
        self.assertLessEqual(set(self.check(media.images(), effect, "image-damaged")), {"animated-and-clear.gif"})

    def test_sounds_are_taken_until_they_are_cut_off(self):
        missed = self.check(media.sounds(), lambda uri: {"emitters": [stock(sound(src=uri))]}, "sound-damaged")
        # These state no length.
        self.assertLessEqual(set(missed), {"piped.wav", "piped-with-no-size.wav", "piped.flac"})

    def test_damage_inside_an_image_is_found(self):
        jpeg = media.jpegs()["444.jpg"]
        broken = {"scan-with-a-hole": jpeg[:-120] + jpeg[-2:], "too-few-rows": png(4, 4, rows=bytes(17)),
                  "no-palette": media.png_of(media.pixels(1), colour=3),
                  "not-deflate": media.png_of(png_chunk(b"IDAT", b"pixels"))}
        self.assertEqual(self.faults_of({name: effect(data_uri(content)) for name, content in broken.items()}),
                         dict.fromkeys(broken, ["image-damaged"]))

    @native_only("Node.js does not start within a limit on its address space")
    def test_a_decoder_that_runs_out_of_memory_does_not_call_it_damage(self):
        if b"__asan_init" in (BUILD / "bin/nebula-verify").read_bytes():
            self.skipTest("AddressSanitizer does not start within a limit on its address space")
        # The 256 MB of pixels fit, and the coefficients that libjpeg keeps beside them do not.
        jpeg = (FIXTURES / "images/progressive.jpg").read_bytes()
        size = jpeg.index(b"\xff\xc2") + 5
        self.write("a.json", effect(data_uri(jpeg[:size] + struct.pack(">HH", 8000, 8000) + jpeg[size + 4:])))
        limit = (420 << 20, 420 << 20)
        result = self.run_tool("verify", "a.json", "-j", 1, status=3,
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
        self.assertIn("error[out-of-memory]", result.messages)
        self.assertIn("error[image-damaged]", self.run_tool("verify", "a.json", status=1).messages)

    def test_the_pixels_of_an_effect_are_limited_before_any_is_decoded(self):
        # Decoding would find that they have no rows.
        self.write("a.json", effect(*(data_uri(png(8192, 8192, rows=bytes(i))) for i in range(5))))
        for command in ["verify", "inspect", "step --png out", "optimize -o b.nebula"]:
            self.assert_refused("limit-exceeded", *command.split(), "a.json", says="--max-texture-pixels")
        self.run_tool("pack", "a.json")
        self.run_tool("step", "a.json")
        self.write("b.json", effect(data_uri(png(4, 4)), data_uri(png(2, 2))))
        self.run_tool("verify", "b.json", "--max-texture-pixels", 20)
        self.run_tool("verify", "b.json", "--max-texture-pixels", 19, status=1)
