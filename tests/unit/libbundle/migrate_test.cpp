#include "nebula/migrate.hpp"

#include "libnebula/document/document_state.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;
using Names = std::vector<std::string>;

namespace {

std::string text_of(const MigratedFile& file) {
    return file.text.value_or("nothing");
}

std::string with_mass(const std::string& mass) {
    return R"({"version":3,"emitters":[{"rate":{},"initializers":[{"type":"Mass","properties":{"min":)" +
           mass + R"(}}],"behaviours":[]}]})";
}

}  // namespace

TEST_CASE("only an old version fails the check") {
    CHECK(check_version(read_sample(effect_with(kImageUri, 3))).empty());
    const Diagnostics found = check_version(read_sample(effect_with(kImageUri, 1)));
    REQUIRE(found.size() == 1);
    CHECK(found[0].message == "this effect is at v1, and the current version is v3");
}

TEST_CASE("migrating keeps the wrapper, and says when refs are new") {
    const MigratedFile file = migrate(read_sample(in_wrapper(effect_with(kImageUri, 0))), {.folder = "out"});
    CHECK(rewritten(text_of(file)) == in_wrapper(effect_with(kImageRef)));
    CHECK(names_of(file.assets) == Names{"assets/" + kImageHash});
    REQUIRE(file.notes.size() == 1);
    CHECK(file.notes[0].message.find("out/assets/") != std::string::npos);

    CHECK(migrate(read_sample(effect_with(kImageRef))).notes.empty());
}

TEST_CASE("embedding needs no other file, and leaves the wrapper's own keys alone") {
    const std::string start = R"({"mine":)" + kImageRef + R"(,"particleSystemState":)";
    const MigratedFile file =
        migrate(read_sample(start + effect_with(kImageRef) + "}"), {.embed_assets = true});
    CHECK(rewritten(text_of(file)) == start + effect_with(kImageUri) + "}");
    CHECK(file.assets.empty());
}

TEST_CASE("in place, assets can stay as they were written") {
    const std::string uri = R"("data:image/wrong;base64,R0lGODlh")";
    const MigratedFile file =
        migrate(read_sample(effect_with(uri, 0), {.keep_assets_as_written = true}), {.in_place = true});
    CHECK(text_of(file) == effect_with(uri));
    CHECK(file.assets.empty());
}

TEST_CASE("in place, the style is kept and a current file is left alone") {
    CHECK(text_of(migrate(read_sample("{\r\n\t\"emitters\": []\r\n}\r\n"), {.in_place = true})) ==
          "{\r\n\t\"version\": 3,\r\n\t\"emitters\": []\r\n}\r\n");
    CHECK_FALSE(migrate(read_sample(R"({ "version": 3.0,   "emitters": [] })"), {.in_place = true}).text);
}

TEST_CASE("in place, what would be damaged is refused") {
    const Document script = read_sample("export default {emitters: []}");
    CHECK(failure_of([&] { migrate(script, {.in_place = true}); }).code == "cannot-rewrite");
    const Document bundle = read_bundle(fixture("bundles/v1.nebula"));
    CHECK(failure_of([&] {
              migrate(bundle, {.embed_assets = true, .in_place = true});
          }).message.ends_with("a bundle"));
}

TEST_CASE("repairing gives a new document, and says where each change is") {
    const Document original = read_sample(in_wrapper(with_mass(R"("2")")));
    const RepairedDocument repaired = repair(original);
    CHECK(original.json() == with_mass(R"("2")"));
    CHECK(text_of(migrate(repaired.document, {.in_place = true})) == in_wrapper(with_mass("2")));
    REQUIRE(repaired.changes.size() == 1);
    CHECK(repaired.changes[0].pointer == "/particleSystemState/emitters/0/initializers/0/properties/min");
}

TEST_CASE("repairing the only copy of a document does not copy its JSON") {
    Document document = read_sample(with_mass(R"("2")"));
    const Json* before = &state_of(document).effect();
    const RepairedDocument repaired = repair(std::move(document));
    CHECK(&state_of(repaired.document).effect() == before);
}
