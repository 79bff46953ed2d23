#include "nebula/export.hpp"

#include <nlohmann/json.hpp>

#include "nebula/bundle.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;
using Names = std::vector<std::string>;

TEST_CASE("packing in memory gives the bytes of the released bundle") {
    CHECK(to_bundle(read_sample(fixture("schema/v0/inline.json"))) == fixture("bundles/v1.nebula"));
}

TEST_CASE("a bundle that is read and packed again keeps its bytes") {
    const Document document = read_bundle(fixture("bundles/v1.nebula"));
    CHECK(document.saved().is_bundle);
    CHECK(to_bundle(document) == fixture("bundles/v1.nebula"));
}

TEST_CASE("streaming a bundle copies no asset") {
    const Document document = read_sample(effect_with(kImageUri));
    const char* asset = document.assets().begin()->second.asset.bytes().data();
    bool saw_asset_itself = false;
    write_bundle(document, [&](std::string_view piece) { saw_asset_itself |= piece.data() == asset; });
    CHECK(saw_asset_itself);
}

TEST_CASE("a bundle that could not be read again is refused before any of it is written") {
    const Document document = read_sample(effect_with(kImageUri), {.limits = {.bundle_bytes = 100}});
    std::size_t pieces = 0;
    CHECK(failure_of([&] { write_bundle(document, [&](std::string_view) { ++pieces; }); }).code ==
          "limit-exceeded");
    CHECK(pieces == 0);
}

TEST_CASE("embedding drops the wrapper, and leaves the document as it was") {
    const Document document = read_sample(in_wrapper(effect_with(kImageRef)));
    CHECK(rewritten(to_embedded(document)) == effect_with(kImageUri));
    CHECK(document.json() == effect_with(kImageRef));
}

TEST_CASE("embedding warns above two megabytes, and streams") {
    for (const std::size_t size : {2'000'000U, 2'000'001U}) {
        const Asset asset(kImage + std::string(size - kImage.size(), '\0'));
        MemoryResolver assets;
        assets.add(asset);
        const Document document =
            read_document(effect_with(R"({"$ref":")" + asset.ref().text() + R"("})"), assets);

        std::string text;
        std::size_t pieces = 0;
        const Diagnostics warnings = write_embedded(document, [&](std::string_view piece) {
            text += piece;
            ++pieces;
        });
        CHECK(warnings.size() == size - 2'000'000);
        CHECK(pieces > 1);
        CHECK(read_sample(text).json() == document.json());
    }
}

TEST_CASE("keys beside a ref are not lost in silence") {
    const Document document =
        read_sample(in_wrapper(effect_with(R"({"$ref":"sha256:)" + kImageHash + R"(","note":1})")));
    for (const Diagnostic& failure : {failure_of([&] { to_embedded(document); }),
                                      failure_of([&] { to_files(document, {.base_url = "/fx"}); })}) {
        CHECK(failure.code == "cannot-rewrite");
        CHECK(failure.pointer == "/particleSystemState" + kTexturePointer);
    }
}

TEST_CASE("a folder has its assets before its effect") {
    const std::vector<ExportedFile> files = to_files(read_sample(effect_with(kImageUri)));
    REQUIRE(names_of(files) == Names{"assets/" + kImageHash, "system.json"});
    CHECK(files[0].content.bytes() == kImage);
    CHECK(files[1].content.bytes() == effect_with(kImageRef));
}

TEST_CASE("a base URL gives plain URLs and extensions") {
    const Document document = read_sample(effect_with(kImageUri));
    const std::vector<ExportedFile> files = to_files(document, {.base_url = "/fx"});
    REQUIRE(names_of(files) == Names{"assets/" + kImageHash + ".gif", "system.json"});
    CHECK(files[1].content.bytes() == effect_with("\"/fx/assets/" + kImageHash + ".gif\""));
    CHECK(failure_of([&] { to_files(document, {.base_url = "/fx", .manifest = true}); }).code == "usage");
}

TEST_CASE("a folder with a manifest has the files of the bundle") {
    const BundleResolver bundle = BundleResolver::from_zip(fixture("bundles/v1.nebula"));
    const std::vector<ExportedFile> unpacked = unpack(bundle);
    const std::vector<ExportedFile> exported = to_files(read_bundle(bundle), {.manifest = true});
    REQUIRE(names_of(exported) == names_of(unpacked));
    CHECK(unpacked.back().name == "manifest.json");
    for (std::size_t i = 0; i < unpacked.size(); ++i)
        CHECK(exported[i].content.bytes() == unpacked[i].content.bytes());
}

TEST_CASE("an export is refused when it would lack an asset, or has nowhere to go") {
    const std::string text = "{emitters: [{kind: 'modules', texture: 'gone.png'}]}";
    const Document lacking = read_document(text, MemoryResolver(), {.missing_asset = Severity::warning});
    CHECK(failure_of([&] { to_bundle(lacking); }).code == "asset-missing");
    CHECK(failure_of([&] { to_embedded(lacking); }).code == "asset-missing");
    CHECK(failure_of([&] { to_files(lacking); }).code == "asset-missing");

    const Document whole = read_document("{emitters: []}", MemoryResolver());
    CHECK(failure_of([&] { write_bundle(whole, nullptr); }).code == "usage");
    CHECK(failure_of([&] { write_embedded(whole, nullptr); }).code == "usage");
    const Document as_written =
        read_document("{emitters: []}", MemoryResolver(), {.keep_assets_as_written = true});
    CHECK(failure_of([&] { to_bundle(as_written); }).code == "usage");
}
