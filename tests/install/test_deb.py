"""The .deb, extracted and never installed."""
import gzip
import json
import re
import shutil
import struct
import unittest

from installed import BUILD, CACHE, CMAKE, DIGEST_AT_30, EFFECT, ROOT, TOOLS, InstallTest


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is not Debian or Ubuntu")
class Deb(InstallTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.call("sh", "-c", 'umask 077 && exec "$@"', "sh",
                 CACHE["CMAKE_CPACK_COMMAND"], "--config", BUILD / "CPackConfig.cmake", "-B", cls.dir / "packed")
        [cls.deb] = cls.dir.glob("packed/nebula-particles_*.deb")
        cls.call("dpkg-deb", "--extract", cls.deb, "root")
        cls.prefix = cls.dir / "root/usr"

    def packages_in(self, field):
        return {entry.split()[0] for entry in self.call("dpkg-deb", "--field", self.deb, field).split(",")}

    def owner_of(self, library):
        architecture = self.call("dpkg-architecture", "--query", "DEB_HOST_MULTIARCH").strip()
        return self.call("dpkg-query", "--search", f"*/{architecture}/{library}").split(":")[0]

    def provider_of(self, name):
        """The installed package that has this name, or provides it."""
        installed = self.call("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\\n")
        for status, *names in map(str.split, installed.replace(",", " ").splitlines()):
            if status == "installed" and name in names:
                return names[0]
        self.fail(f"no installed package provides {name}")

    def tool(self, name, *arguments):
        return self.call("env", "-i", self.prefix / f"bin/nebula-{name}", *arguments)

    def test_the_tools_take_an_effect_to_a_flipbook(self):
        shutil.copy(EFFECT, self.dir / "old.json")
        self.tool("migrate", "old.json", "-o", "fire.json")
        self.tool("pack", "fire.json")
        self.tool("verify", "fire.nebula", "--strict")
        self.tool("export", "fire.nebula", "--mode", "embed")
        self.assertIn(DIGEST_AT_30, self.tool("step", "fire.embed.json", "--at", "30"))
        flipbook = ["--frames", "8", "--columns", "4", "--size", "32x32"]
        self.tool("step", "fire.nebula", "--sheet", "fire.png", *flipbook)
        sheet = (self.dir / "fire.png").read_bytes()
        self.assertEqual(struct.unpack(">II", sheet[16:24]), (4 * 32, 2 * 32))
        self.assertEqual(len(json.loads((self.dir / "fire.sheet.json").read_text())["frames"]), 8)
        self.call(BUILD / "bin/nebula-step", EFFECT, "--sheet", "built.png", *flipbook)
        self.assertEqual(sheet, (self.dir / "built.png").read_bytes())

    def test_it_depends_on_the_libraries_that_the_tools_load_and_no_others(self):
        headers = self.call("readelf", "--dynamic", *(self.prefix / "bin" / tool for tool in TOOLS))
        self.assertNotRegex(headers, "RPATH|RUNPATH")
        linked = {self.owner_of(library) for library in set(re.findall(r"\(NEEDED\).*\[(.+)\]", headers))}
        self.assertEqual(set(map(self.provider_of, self.packages_in("Depends"))),
                         linked | set(map(self.provider_of, ["libcurl4", "libmpg123-0", "libsndfile1"])))

    def test_a_program_links_with_the_packages_that_it_suggests(self):
        self.configure("program", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCOMPONENTS=pipeline")
        output = self.call(CMAKE, "--build", "program", "--target", "play", "ship", "--verbose")
        self.assert_program_plays(self.dir / "program/play")
        self.assert_program_ships(self.dir / "program/ship")
        linked = {self.owner_of(library) for library in set(re.findall(r"/(lib[\w-]+\.so)\b", output))}
        # Debian and Ubuntu name libjpeg-turbo's package differently, and both install it for libjpeg-dev.
        linked = {re.sub(r"^libjpeg.*", "libjpeg-dev", package) for package in linked}
        self.assertEqual(self.packages_in("Suggests"), linked | {"pkg-config"})

    def test_it_has_man_pages_schemas_and_the_licence(self):
        for tool in TOOLS:
            self.assertIn(b".SH NAME", gzip.decompress((self.prefix / f"share/man/man1/{tool}.1.gz").read_bytes()))
        self.assertTrue((self.prefix / "share/nebula/schemas/effect.schema.json").is_file())
        self.assertEqual((self.prefix / "share/doc/nebula-particles/copyright").read_text(),
                         (ROOT / "LICENSE").read_text())

    def test_its_files_belong_to_root_and_everyone_can_read_them(self):
        for line in self.call("dpkg-deb", "--contents", self.deb).splitlines():
            self.assertRegex(line, r"^(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--) root/root .* \./usr/")
