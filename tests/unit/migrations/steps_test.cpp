#include "libnebula/core/json_writer.hpp"
#include "migrations/migration.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

std::string text_of(const Migrated& migrated) {
    return write_json(migrated.effect, kCompactJson);
}

}  // namespace

TEST_CASE("0 -> 1 only stamps the version") {
    CHECK(text_of(migrate_v0_to_v1(parse("{z: 1, emitters: [{}]}"))) ==
          R"({"version":1,"z":1,"emitters":[{}]})");
}

TEST_CASE("1 -> 2 adds children at every depth, and repairs nothing") {
    CHECK(text_of(migrate_v1_to_v2(
              parse("{emitters: [{children: [{}], a: 1}, {children: null}, 7], version: 1}"))) ==
          R"({"emitters":[{"children":[{"children":[]}],"a":1},{"children":null},7],"version":2})");
}

TEST_CASE("2 -> 3 hands back the bytes that it takes out, and leaves other forms alone") {
    const Migrated migrated = migrate_v2_to_v3(parse(R"({version: 2, icon: "data:,x", emitters: [{children: [{
        initializers: [{properties: {texture: "data:,abc"}}, {properties: {texture: "a.png"}}]}]}]})"));
    CHECK(text_of(migrated) ==
          rewritten(R"({version: 3, icon: "data:,x", emitters: [{children: [{initializers: [
        {properties: {texture: {$ref: "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}}},
        {properties: {texture: "a.png"}}]}]}]})"));
    REQUIRE(migrated.pending_assets.size() == 1);
    CHECK(migrated.pending_assets[0].bytes() == "abc");
}
