#include "libhost/effects/open_effect.hpp"

#include "libhost/effects/find_config.hpp"
#include "libhost/effects/inputs.hpp"
#include "nebula/export.hpp"
#include "tests/unit/libhost/scratch_folder.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

TEST_CASE("the nearest config applies") {
    const ScratchFolder folder;
    folder.write("nebula.config.json", R"({"target": "10"})");
    const fs::path nearest = folder.write("a/nebula.config.json", R"({"target": "11"})");
    folder.write("a/b/effect.json", "");
    const Config config = find_config(folder / "a/b", {});
    CHECK(config.target == "11");
    CHECK(config.file == nearest);
}

TEST_CASE("a config opens no folder outside its own") {
    const ScratchFolder folder;
    folder.write("private/file", "");
    for (const auto& [root, cause] :
         {std::pair("../private", "is not inside"), {"absent", "is not a folder"}}) {
        const fs::path file =
            folder.write("fx/nebula.config.json", "{\n\"assetRoots\": [\"" + std::string(root) + "\"]}");
        const std::string message = failure_of([&] { find_config(folder / "fx", {}); }).message;
        CHECK(message.starts_with(file.string() + ":2:1: \"" + root + "\" " + cause));
    }
}

TEST_CASE("opening an effect lists every file that it was made from") {
    const ScratchFolder folder;
    const fs::path config = folder.write("nebula.config.json", R"({"assetRoots": ["public"]})");
    const fs::path image = folder.write("public/dot.gif", kImage);
    const fs::path effect = folder.write("src/a.json", effect_with(R"("/dot.gif")"));
    const OpenedEffect opened = open_effect(effect, {});
    CHECK(opened.document.json() == effect_with(kImageRef));
    CHECK(opened.sources == std::vector{effect, image, config});
    CHECK(failure_of([&] { check_not_an_asset(opened.document, image); }).code == "output-conflict");
}

TEST_CASE("a bundle is known by its content, zipped or not, and is verified") {
    const ScratchFolder folder;
    const Document document = read_sample(effect_with(kImageRef));
    CHECK(open_effect(folder.write("misnamed.json", to_bundle(document)), {}).bundle);

    for (const ExportedFile& file : to_files(document, {.manifest = true}))
        folder.write("fire/" + file.name, std::string(file.content.bytes()));
    CHECK(open_effect(folder / "fire", {}).document.json() == effect_with(kImageRef));
    folder.write("fire/assets/" + kImageHash, kOtherImage);
    CHECK(failure_of([&] { open_effect(folder / "fire", {}); }).code == "hash-mismatch");
}

TEST_CASE("a search goes by name, and leaves out hidden files, packages and its own output") {
    const ScratchFolder folder;
    for (const char* name :
         {"b.json", "a/c.ts", "d.nebula", "notes.txt", ".hidden.json", "node_modules/e.json", "out/f.json"})
        folder.write(name, "");
    // A web app's manifest does not make its folder a bundle.
    folder.write("app/manifest.json", R"({"name": "app"})");

    Names found;
    for (const Input& input : find_inputs({folder.path()}, {.output_folder = folder / "out"}))
        found.push_back(input.relative.string());
    CHECK(found == Names{"a/c.ts", "app/manifest.json", "b.json", "d.nebula"});
}
