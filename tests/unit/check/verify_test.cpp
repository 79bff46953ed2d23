#include "nebula/verify.hpp"

#include "tests/unit/samples.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::samples;

namespace {

std::string misnamed_drift() {
    return item("RandomDrift", R"("driftX": 5)");
}

}  // namespace

TEST_CASE("a sound effect has no findings") {
    CHECK(verify(document_with(emitter(life("0.5")))).empty());
}

TEST_CASE("a missing texture hides no other finding, and pointers go through the editor's wrapper") {
    const std::string effect =
        effect_text(emitter(life("0.5") + ',' + item("Texture", R"("texture": "no.png")"), misnamed_drift()));
    Diagnostics found = verify(read_leniently(R"({"particleSystemState": )" + effect + "}"));
    std::erase_if(found, [](const Diagnostic& note) { return note.severity == Severity::info; });
    REQUIRE(codes_of(found) == "asset-missing drift-keys-ignored");
    CHECK(found[0].severity == Severity::error);
    CHECK(found[0].pointer == "/particleSystemState/emitters/0/initializers/1/properties/texture");
    CHECK(found[0].line == 2);
    CHECK(found[1].pointer == "/particleSystemState/emitters/0/behaviours/0/properties/driftX");
    CHECK(found[1].line == 3);
}

TEST_CASE("without a run, only what reading finds is reported") {
    const Document never_dies = document_with(emitter("", misnamed_drift()));
    CHECK(codes_of(verify(never_dies)) == "grows-without-bound drift-keys-ignored");
    CHECK(codes_of(verify(never_dies, {.runs = false})) == "drift-keys-ignored");
}

TEST_CASE("each budget admits what is just inside") {
    const Document burst = document_with(emitter(life("0.5") + ',' + texture(kWideBase64), "",
                                                 std::string(kThreeAtATime) + R"(, "totalEmitTimes": 1)"));
    using Budgets = Config::Budgets;
    struct Case {
        std::optional<double> Budgets::*budget;
        double enough, too_little;
    };
    // Three sprites, one on another, each fill most of the view.
    for (const Case& limit :
         {Case{&Budgets::peak_particles, 3, 2}, Case{&Budgets::asset_bytes, kWideBytes, kWideBytes - 1},
          Case{&Budgets::texture_size, 8, 7}, Case{&Budgets::overdraw, 3, 2.5}}) {
        VerifyOptions options;
        options.config.budgets.*limit.budget = limit.enough;
        CHECK(codes_of(verify(burst, options)).empty());
        options.config.budgets.*limit.budget = limit.too_little;
        CHECK(codes_of(verify(burst, options)) == "over-budget");
    }
}

TEST_CASE("muting a fault that stops the checks says so") {
    VerifyOptions options;
    options.config.grades["wrong-type"] = std::nullopt;
    const Diagnostics found = verify(document_with(emitter(item("Mass", R"("min": "2")"))), options);
    REQUIRE(found.size() == 1);
    CHECK(found[0].code == "checks-skipped");
}

TEST_CASE("a shared image cache reports a damaged texture in each effect, at that effect's own pointer") {
    const std::string damaged = texture(kRedBase64.substr(0, 64));
    const VerifyOptions shared{.runs = false};
    const Diagnostics first = verify(document_with(emitter(damaged)), shared);
    const Diagnostics second = verify(document_with(emitter(life("1") + ',' + damaged)), shared);
    REQUIRE(codes_of(first) == "image-damaged");
    REQUIRE(codes_of(second) == "image-damaged");
    CHECK(first[0].pointer == "/emitters/0/initializers/0/properties/texture");
    CHECK(second[0].pointer == "/emitters/0/initializers/1/properties/texture");
}
