"""A project that fetches Nebula with git, from a snapshot of the working tree."""
import os
import shutil

from installed import CACHE, CMAKE, ROOT, TOOLS_ONLY, InstallTest, without


class FetchContent(InstallTest):
    @classmethod
    def commit_working_tree(cls):
        """Gives the URL of a new repository. The checkout's own is neither read nor changed."""
        repository = cls.dir / "nebula.git"
        no_settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        git = ["git", "-C", ROOT, f"--git-dir={repository}", f"--work-tree={ROOT}",
               "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        cls.call("git", "init", "--bare", "--initial-branch=main", repository, env=no_settings)
        cls.call(*git, "add", "--all", env=no_settings)
        cls.call(*git, "commit", "--message=Snapshot", env=no_settings)
        return repository.as_uri()

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        options = [f"-DURL={cls.commit_working_tree()}", *without(*TOOLS_ONLY)]
        cls.build = cls.dir / "build"
        cls.configure(cls.build, *options)
        cls.clone = cls.build / "_deps/nebula-src"
        if shutil.which("ccache"):
            # From the clone's build/ and with the same options, the compiler is called just as it was for the
            # checkout. Whatever has not changed since then comes from the cache.
            cls.build = cls.clone / "build"
            cls.place_units_as_in_checkout()
            cls.configure(cls.build, *options, f"-DFETCHCONTENT_SOURCE_DIR_NEBULA={cls.clone}",
                          "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
                          *(f"-D{name}={CACHE[name]}" for name in ["CMAKE_BUILD_TYPE", "NEBULA_WARNINGS_AS_ERRORS"]))
        cls.compile()
        cls.built = {path.name for path in cls.build.rglob("libnebula_*.a")}

    @classmethod
    def place_units_as_in_checkout(cls):
        """CMake writes each unit's source into the build folder, and ccache goes by its shortest path."""
        ours = cls.build / "_deps/nebula-build"
        ours.mkdir(parents=True)
        for folder in ["libbundle", "libgpu", "libhost", "libnebula", "migrations"]:
            (cls.build / folder).mkdir()
            (ours / folder).symlink_to(cls.build / folder)

    @classmethod
    def compile(cls):
        cls.call(CMAKE, "--build", cls.build, "--parallel", os.cpu_count(),
                 env={"CCACHE_BASEDIR": str(cls.clone), "CCACHE_NOHASHDIR": "true"})

    def test_a_program_plays_a_bundle(self):
        self.assert_program_plays(self.build / "play")
        self.assert_given_only(self.clone / "include", self.build)

    def test_a_plugin_links_the_runtime_by_either_name(self):
        self.assert_plugin_plays(self.build / "libplugin.so")
        self.assert_plugin_plays(self.build / "libplugin_by_old_name.so")

    def test_only_what_the_project_links_is_built(self):
        self.assertIn("libnebula_runtime.a", self.built)
        self.assertEqual(self.built & {"libnebula_bake.a", "libnebula_cli.a", "libnebula_config.a"}, set())

    def test_the_pipeline_is_there_for_a_project_that_asks(self):
        self.configure(self.build, "-DCOMPONENTS=pipeline", "-DCMAKE_DISABLE_FIND_PACKAGE_GIF=OFF")
        self.compile()
        self.assert_program_ships(self.build / "ship")
        self.assertNotIn("CURL_INCLUDE_DIR", (self.build / "CMakeCache.txt").read_text())

    def test_installing_the_project_installs_nothing_of_ours(self):
        self.call(CMAKE, "--install", self.build, "--prefix", self.dir / "prefix")
        self.assertFalse((self.dir / "prefix").exists())
