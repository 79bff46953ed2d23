"""nebula-verify --base, in repositories that the tests make."""
import json
import os
import shutil
import subprocess

from support import BLUE, RED, ToolTest, emitter, item, png, sha256

WIDE = png(8, 4)


def sparks(gravity=1, texture="spark.png", **rest):
    return {"emitters": [emitter([item("Life", min=0.2), item("Texture", texture=texture)],
                                 [item("Gravity", gravity=gravity)], id="sparks", **rest)]}


SMOKE = {"emitters": [{"rate": {"particlesMin": 1, "perSecondMin": 0.5}, "behaviours": [], "life": 1,
                       "initializers": [item("Mass", min=2), item("Life", min=0.3, max=0.4)]}]}


class RepositoryTest(ToolTest):
    def git(self, *arguments):
        settings = ["user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always"]
        return subprocess.run(["git", *(word for entry in settings for word in ("-c", entry)), *map(str, arguments)],
                              cwd=self.dir, check=True, capture_output=True, text=True,
                              env=os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}).stdout

    def commit(self, files):
        self.git("init")
        for name, content in files.items():
            self.write(name, content)
        self.git("add", "-A")
        self.git("commit", "-m", "a version")

    def changes(self, *arguments, status=0, **options):
        result = self.run_tool("verify", *(arguments or ["fx"]), "--base", "HEAD", "--json", status=status, **options)
        return json.loads(result.stdout)["base"]["effects"]

    def details(self, *arguments, **options):
        [change] = self.changes(*arguments, **options)
        self.assertEqual(change["kind"], "changed")
        return change["details"]


class Changes(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.commit({"fx/a.json": sparks(), "fx/spark.png": RED, "fx/data.json": {"level": 1}})

    def test_reformatting_and_other_files_are_no_change(self):
        self.write("fx/a.json", json.dumps({"particleSystemState": sparks()}))
        self.write("fx/data.json", {"level": 2})
        self.assertEqual(self.changes(), [])

    def test_an_edit_is_told_by_emitter_and_field_in_each_format(self):
        self.write("fx/a.json", sparks(gravity=2))
        line = 'emitter 0 "sparks", Gravity gravity: 1 -> 2'
        self.assertEqual(self.details(), [line])
        self.assertIn(f"  changed fx/a.json\n    {line}\n",
                      self.run_tool("verify", "fx", "--base", "HEAD").stdout.decode())
        self.assertIn(f"- **changed** <code>fx/a.json</code>\n  - {line}\n",
                      self.run_tool("verify", "fx", "--base", "HEAD", "--format", "markdown").stdout.decode())

    def test_an_effect_that_has_come_to_end_says_so(self):
        self.write("fx/a.json", sparks(life=3))
        self.assertRegex(self.details()[0], r"length: runs past 10.0 s -> ends at 3.\d s")

    def test_a_texture_file_that_changed_under_an_untouched_effect_is_named(self):
        self.write("fx/spark.png", WIDE)
        self.assertEqual(self.details(), [
            f'emitter 0 "sparks", Texture texture: spark.png (2x2, {len(RED)} B, {sha256(RED)[:8]})'
            f" -> spark.png (8x4, {len(WIDE)} B, {sha256(WIDE)[:8]})"])

    def test_effects_are_added_removed_and_renamed(self):
        (self.dir / "fx/a.json").unlink()
        self.write("fx/smoke.json", SMOKE)
        self.assertEqual([(change["kind"], change["path"]) for change in self.changes()],
                         [("removed", "fx/a.json"), ("added", "fx/smoke.json")])
        self.write("fx/b.json", sparks(gravity=2))
        self.assertEqual(self.changes()[0], {"kind": "renamed", "path": "fx/b.json", "oldPath": "fx/a.json",
                                             "details": ['emitter 0 "sparks", Gravity gravity: 1 -> 2']})

    def test_what_is_excluded_is_not_taken_for_removed(self):
        self.commit({"fx/old/b.json": SMOKE, "fx/old/c.json": SMOKE})
        (self.dir / "fx/old/b.json").unlink()
        self.assertEqual(self.changes("fx", "--exclude", "old"), [])

    def test_an_effect_that_broke_is_a_change(self):
        self.write("fx/a.json", '{"emitters": [}')
        self.assertEqual(self.details(status=1), ["it opened then, and does not now"])

    def test_any_working_folder_will_do_and_a_hook_too(self):
        self.write("fx/a.json", sparks(gravity=2))
        self.assertEqual(len(self.details(env={"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index"})), 1)
        self.dir /= "fx"
        for name, path in [(".", "a.json"), ("a.json", "a.json"), (self.dir, f"{self.dir}/a.json")]:
            self.assertEqual([change["path"] for change in self.changes(name)], [path])

    def test_nothing_is_written_to_the_repository_or_left_behind(self):
        self.write("fx/a.json", sparks(gravity=2))
        (self.dir / "tmp").mkdir()
        before = {name: self.read(name) for name in self.files()}
        self.changes(env={"TMPDIR": str(self.dir / "tmp")})
        self.assertEqual({name: self.read(name) for name in self.files()}, before)
        self.assertEqual(list((self.dir / "tmp").iterdir()), [])


class OldAssets(RepositoryTest):
    def assert_only_a_new_texture_is_a_change(self, file):
        self.assertEqual(self.changes(), [])
        self.write(file, WIDE)
        self.assertRegex(self.details()[0], "2x2.* -> .*8x4")

    def test_they_are_found_through_the_config_of_their_time(self):
        self.commit({"fx/a.json": sparks(texture="a%20b.png?v=2"), "art/a b.png": RED,
                     "nebula.config.json": {"assetRoots": ["art"]}})
        self.git("mv", "art", "images")
        self.write("nebula.config.json", {"assetRoots": ["images"]})
        self.assert_only_a_new_texture_is_a_change("images/a b.png")

    def test_a_root_that_git_ignores_is_read_as_it_is_today(self):
        self.commit({"fx/a.json": sparks(), "built/spark.png": RED, ".gitignore": "built\n",
                     "nebula.config.json": {"assetRoots": ["built"]}})
        self.assertEqual(self.changes(), [])

    def test_a_link_is_followed_within_the_commit(self):
        self.write("fx/real.png", RED)
        (self.dir / "fx/spark.png").symlink_to("real.png")
        self.commit({"fx/a.json": sparks()})
        self.assert_only_a_new_texture_is_a_change("fx/real.png")

    def test_a_git_lfs_pointer_stands_for_the_file_that_it_names(self):
        digest = sha256(RED)
        pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(RED)}\n"
        self.commit({"fx/a.json": sparks(), "fx/spark.png": pointer})
        self.write("fx/spark.png", RED)
        self.assertEqual(self.changes(), [])
        self.write(f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}", RED)
        self.assert_only_a_new_texture_is_a_change("fx/spark.png")

    def test_a_submodule_is_read_at_its_recorded_commit(self):
        top = self.dir
        self.dir = self.write("art/spark.png", RED).parent
        self.commit({})
        self.dir = self.write("../game/fx/a.json", sparks(texture="art/spark.png")).parent.parent
        self.git("init")
        self.git("submodule", "add", top / "art", "fx/art")
        self.commit({})
        self.assert_only_a_new_texture_is_a_change("fx/art/spark.png")

    def test_bundles_are_compared_packed_or_not(self):
        self.write("source/a.json", sparks())
        self.write("source/spark.png", BLUE)
        self.run_tool("pack", "source/a.json", "-o", "fx/a.nebula")
        self.run_tool("unpack", "fx/a.nebula", "-o", "fx/open")
        self.commit({})
        self.write("source/a.json", sparks(gravity=2))
        self.run_tool("pack", "source/a.json", "-o", "fx/a.nebula")
        self.assertEqual([change["path"] for change in self.changes()], ["fx/a.nebula"])


class Errors(RepositoryTest):
    def refusal(self, ref, *inputs, **options):
        result = self.run_tool("verify", *(inputs or ["fx"]), f"--base={ref}", status=2, **options)
        self.assertIn("error[bad-git-ref]", result.messages)
        self.assertEqual(result.stdout, b"")
        return result.messages

    def test_no_repository(self):
        self.write("fx/a.json", SMOKE)
        self.assertIn("no repository", self.refusal("HEAD", env={"GIT_CEILING_DIRECTORIES": str(self.dir)}))

    def test_no_git(self):
        self.commit({"fx/a.json": SMOKE})
        (self.dir / "node").symlink_to(shutil.which("node"))
        self.assertIn("install git", self.refusal("HEAD", env={"PATH": str(self.dir)}))

    def test_a_ref_that_names_no_commit(self):
        self.commit({"fx/a.json": SMOKE})
        for ref in ["mian", "HEAD~1", "HEAD:fx", "--all", "^HEAD", "a b; c"]:
            self.assertIn(f'"{ref}"', self.refusal(ref))

    def test_a_shallow_clone_that_lacks_the_commit(self):
        self.commit({"fx/a.json": SMOKE})
        self.commit({"fx/b.json": SMOKE})
        self.git("clone", "--depth", "1", self.dir.as_uri(), "clone")
        self.assertIn("shallow", self.refusal("HEAD~1", "clone/fx"))
        self.assertEqual(self.changes("clone/fx"), [])

    def test_formats_that_have_no_place_for_changes(self):
        self.commit({"fx/a.json": SMOKE})
        self.run_tool("verify", "fx", "--base", "HEAD", "--format", "junit", status=2)
