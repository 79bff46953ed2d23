#include "libbundle/zip_writer.hpp"
#include "nebula/bundle.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;

std::string zipped(const Entries& entries) {
    ZipWriter zip;
    for (const auto& [name, bytes] : entries) zip.add(name, bytes);
    std::string archive;
    for (const std::string_view piece : zip.finish()) archive += piece;
    return archive;
}

// The manifest, system.json and one asset.
Entries sound_entries(const std::string& system = effect_with(kImageRef)) {
    const std::string manifest = R"({"bundleVersion":1,"systemRef":")" + AssetRef::of(system).text() +
                                 R"(","assets":[{"ref":"sha256:)" + kImageHash +
                                 R"(","mime":"image/gif","bytes":6}]})";
    return {{"manifest.json", manifest}, {"system.json", system}, {"assets/" + kImageHash, kImage}};
}

std::string code_for(const Entries& entries) {
    return failure_of([&] { read_bundle(zipped(entries), {.missing_asset = Severity::warning}); }).code;
}

std::string code_with_entry(const std::string& name) {
    Entries entries = sound_entries();
    entries.emplace_back(name, "x");
    return code_for(entries);
}

std::string code_with_bytes(std::size_t entry, const std::string& bytes) {
    Entries entries = sound_entries();
    entries[entry].second = bytes;
    return code_for(entries);
}

}  // namespace

TEST_CASE("a wrapping folder and a desktop's litter do no harm") {
    Entries entries = sound_entries();
    for (auto& [name, bytes] : entries) name.insert(0, "fire/");
    entries.emplace_back("__MACOSX/._system.json", "x");
    entries.emplace_back("fire/.DS_Store", "x");
    CHECK(read_bundle(zipped(entries)).json() == effect_with(kImageRef));
}

TEST_CASE("an entry that does not belong is refused with its cause") {
    for (const char* name : {"/tmp/a", "C:\\a", "assets/../../a", "a\033b"})
        CHECK(code_with_entry(name) == "bundle-unsafe-entry");
    CHECK(code_with_entry("SYSTEM.json") == "bundle-duplicate-entry");
    CHECK(code_with_entry("readme.txt") == "bundle-unlisted-entry");
}

TEST_CASE("a changed file is refused with its cause") {
    CHECK(code_with_bytes(0, "{") == "bundle-bad-manifest");
    CHECK(code_with_bytes(0, R"({"bundleVersion":2})") == "bundle-newer-version");
    CHECK(code_with_bytes(1, effect_with(kImageRef) + " ") == "hash-mismatch");
    CHECK(code_with_bytes(2, kOtherImage) == "hash-mismatch");
}

TEST_CASE("a bundle must hold its assets, however little the caller needs them") {
    Entries entries = sound_entries();
    entries.pop_back();
    CHECK(code_for(entries) == "bundle-missing-asset");
    CHECK(code_for(sound_entries(effect_with(R"("img/dot.png")"))) == "asset-missing");
}

TEST_CASE("a bundle cut off at every length is refused") {
    const std::string whole = zipped(sound_entries());
    for (std::size_t length = 1; length < whole.size(); ++length) {
        CAPTURE(length);
        CHECK(failure_of([&] { read_bundle(std::string_view(whole).substr(0, length)); }).code ==
              "bundle-damaged");
    }
}
