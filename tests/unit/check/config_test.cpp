#include "nebula/config.hpp"

#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
namespace fs = std::filesystem;

TEST_CASE("each setting of a config is read") {
    const Config config = read_config(R"({"$schema": "x", "target": "10.0.3", "assetRoots": ["public"],
        "budgets": {"peakParticles": 1, "assetBytes": 2, "textureSize": 3, "overdraw": 4},
        "codes": {"syntax": "error", "bad-ref": "warning", "clipped": "info", "usage": "off"}})");
    CHECK(config.target == "10.0.3");
    CHECK(config.asset_roots == std::vector<fs::path>{"public"});
    CHECK(config.budgets.peak_particles == 1);
    CHECK(config.budgets.asset_bytes == 2);
    CHECK(config.budgets.texture_size == 3);
    CHECK(config.budgets.overdraw == 4);
    CHECK(config.grades == decltype(config.grades){{"syntax", Severity::error},
                                                   {"bad-ref", Severity::warning},
                                                   {"clipped", Severity::info},
                                                   {"usage", std::nullopt}});
}

TEST_CASE("a fault in a config is placed, with a suggestion") {
    const Diagnostic failure = failure_of([] { read_config("{\"budgets\": {\n  \"overdarw\": 1}}"); });
    CHECK(failure.message.ends_with("did you mean overdraw?"));
    CHECK(failure.pointer == "/budgets/overdarw");
    CHECK(failure.line == 2);
    CHECK(failure.column == 3);
}

TEST_CASE("a config with a wrong value is refused") {
    for (const char* text :
         {"[]", R"({"budget": {}})", R"({"budgets": {"overdraw": -1}})", R"({"target": "latest"})",
          R"({"codes": {"nothing": "off"}})", R"({"codes": {"syntax": "loud"}})", R"({"assetRoots": [1]})"}) {
        CAPTURE(text);
        CHECK(failure_of([&] { read_config(text); }).code == "bad-config");
    }
}
