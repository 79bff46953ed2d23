#include "nebula/resolver.hpp"
#include "tests/unit/libhost/scratch_folder.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;
namespace fs = std::filesystem;

TEST_CASE("a path is found as a browser would find it, and a ref by its hash") {
    const ScratchFolder folder;
    for (const char* name : {"fx/img/red dot.gif", "fx/assets/b.gif", "public/c.gif"})
        folder.write(name, kImage);
    folder.write("fx/assets/" + kOtherImageHash + ".gif", kOtherImage);
    const DirectoryResolver resolver(folder / "fx", {folder / "public"});

    for (const char* path :
         {"./img/red%20dot.gif?v=2", "img\\red dot.gif", "b.gif", "/c.gif", "../public/c.gif"}) {
        CAPTURE(path);
        CHECK(resolver.resolve_path(path).value_or(Asset("")).bytes() == kImage);
    }
    CHECK(resolver.resolve(AssetRef::of(kOtherImage)).value_or(Asset("")).bytes() == kOtherImage);
}

TEST_CASE("nothing outside the folders is read, and nothing but media") {
    const ScratchFolder folder;
    const fs::path secret = folder.write("private/photo.gif", kImage);
    folder.write("private/" + kImageHash, kImage);
    folder.write("fx/notes.gif", "a password");
    fs::create_symlink(secret, folder / "fx/link.gif");
    fs::create_directory_symlink(secret.parent_path(), folder / "fx/assets");
    const DirectoryResolver resolver(folder / "fx");

    for (const char* path : {"../private/photo.gif", "%2e%2e/private/photo.gif", "link.gif"})
        CHECK(failure_of([&] { resolver.resolve_path(path); }).code == "asset-outside");
    CHECK_FALSE(resolver.resolve_path("photo.gif"));
    CHECK_FALSE(resolver.resolve_path(secret.string()));
    CHECK_FALSE(resolver.has(AssetRef::of(kImage)));
    CHECK(failure_of([&] { resolver.resolve_path("notes.gif"); }).code == "asset-not-media");
}
