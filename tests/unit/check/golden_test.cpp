#include "nebula/verify.hpp"
#include "tests/unit/samples.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::samples;

namespace {

Document two_emitters(const std::string& behaviours = "", const std::string& opacity = "1") {
    const std::string sprite = item("Texture", R"("materialProperties": {"opacity": )" + opacity + "}");
    const std::string apart = std::string(kThreeAtATime) + R"(, "position": {"x": 20})";
    return document_with(emitter(life("0.1")) + ',' + emitter(life("0.1") + ',' + sprite, behaviours, apart));
}

// Recording is slow, so the cases share one.
const MemoryGoldenStore& recorded() {
    static const MemoryGoldenStore goldens = [] {
        MemoryGoldenStore store;
        CHECK(record_golden(two_emitters(), store, {.verify = {.seed = 5}, .name = "a"}).empty());
        return store;
    }();
    return goldens;
}

std::string names_in(const MemoryGoldenStore& store) {
    std::string names;
    for (const auto& [name, bytes] : store.files) names += name + ' ';
    return names;
}

Diagnostics compare(const Document& document, const GoldenStore& goldens) {
    MemoryGoldenStore failures;
    return compare_golden(document, goldens, failures, {.name = "a"});
}

}  // namespace

TEST_CASE("a golden is its text and three pictures, and the effect matches it whatever seed is asked for") {
    CHECK(names_in(recorded()) == "a.golden.json a.step-00030.png a.step-00060.png a.step-00120.png ");
    MemoryGoldenStore failures;
    CHECK(compare_golden(two_emitters(), recorded(), failures, {.name = "a"}).empty());
    CHECK(failures.files.empty());
}

TEST_CASE("a mismatch names the step and the emitter, and gives its pictures") {
    MemoryGoldenStore failures;
    const Diagnostics moved =
        compare_golden(two_emitters(item("Gravity", R"("gravity": 1)")), recorded(), failures, {.name = "a"});
    REQUIRE(codes_of(moved) == "golden-mismatch");
    CHECK(mentions(moved[0].message, "emitter 1 changed, first seen at step 3 "));
    CHECK(moved[0].line == 3);
    CHECK(names_in(failures) == "a.step-00030.actual.png a.step-00030.diff.png a.step-00030.expected.png ");
    CHECK(failures.files["a.step-00030.expected.png"] == recorded().files.at("a.step-00030.png"));
    CHECK(mentions(compare(two_emitters("", "0.05"), recorded()).at(0).message,
                   "sprite opacity was 255 of 255, now 12.75"));
}

TEST_CASE("a golden that is missing or damaged, in whole or in part, is a finding") {
    CHECK(codes_of(compare(two_emitters(), MemoryGoldenStore())) == "golden-missing");
    MemoryGoldenStore goldens = recorded();
    goldens.files["a.step-00030.png"].resize(40);
    CHECK(codes_of(compare(two_emitters(), goldens)) == "golden-damaged");
    goldens.files.erase("a.step-00030.png");
    CHECK(codes_of(compare(two_emitters(), goldens)) == "golden-missing");
    for (const char* text : {"<<<<<<<", R"({"goldenVersion": 1})", R"({"goldenVersion": 2})"}) {
        goldens.files["a.golden.json"] = text;
        CHECK(codes_of(compare(two_emitters(), goldens)) == "golden-damaged");
    }
}

TEST_CASE("muting the fault of an effect that cannot run does not pass its golden") {
    GoldenOptions options;
    options.verify.config.grades = {{"unknown-type", std::nullopt}, {"golden-skipped", std::nullopt}};
    MemoryGoldenStore goldens;
    CHECK(codes_of(record_golden(two_emitters(item("Nonsense")), goldens, options)) == "golden-skipped");
    CHECK(goldens.files.empty());
}
