#include <nlohmann/json.hpp>

#include "nebula/inspect.hpp"
#include "tests/unit/samples.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::samples;
using nebula::test::failure_of;

namespace {

// Three particles live for 0.2 s, and each bursts into four as it dies.
Effect shell() {
    const std::string four_on_death =
        R"("rate": {"particlesMin": 4, "particlesMax": 4, "perSecondMin": 0, "perSecondMax": 0},
           "totalEmitTimes": 1, "trigger": "death")";
    const std::string children =
        R"(, "totalEmitTimes": 1, "children": [)" + emitter(life("0.5"), "", four_on_death) + "]";
    return effect_with(emitter(life("0.2"), item("Alpha") + ',' + item("Scale", R"("isEnabled": false)"),
                               std::string(kThreeAtATime) + children));
}

}  // namespace

TEST_CASE("a survey gives each asset once, the largest first, with every place that uses it") {
    const auto assets = survey_assets(
        document_with(emitter(texture(kWideBase64) + ',' + texture(kRedBase64) + ',' + texture(kRedBase64))));
    REQUIRE(assets.size() == 2);
    CHECK(assets[1].bytes == kWideBytes);
    CHECK(assets[1].width == 8);
    CHECK(assets[1].height == 4);
    CHECK(assets[0].ref.text() == kRedRef);
    CHECK(assets[0].media_type == "image/png");
    CHECK(assets[0].pointers == std::vector<std::string>{"/emitters/0/initializers/1/properties/texture",
                                                         "/emitters/0/initializers/2/properties/texture"});
}

TEST_CASE("only an asset that is named by its hash, and was not found, is absent") {
    const std::string by_hash = item("Texture", R"("texture": {"$ref": ")" + std::string(kRedRef) + R"("})");
    const std::string by_name = item("Texture", R"("texture": "gone.png")");
    const auto absent =
        find_absent_uses(document_with(emitter(texture(kWideBase64) + ',' + by_name + ',' + by_hash)));
    REQUIRE(absent.size() == 1);
    CHECK(absent[0].ref.text() == kRedRef);
    CHECK(absent[0].pointer == "/emitters/0/initializers/2/properties/texture");
}

TEST_CASE("sharing counts an asset at each use, once in each effect, and once in all") {
    Sharing sharing;
    sharing.add_effect(
        survey_assets(document_with(emitter(texture(kRedBase64) + ',' + texture(kRedBase64)))));
    sharing.add_effect(
        survey_assets(document_with(emitter(texture(kRedBase64) + ',' + texture(kWideBase64)))));
    CHECK(sharing.totals().uses == 4);
    CHECK(sharing.totals().assets == 2);
    CHECK(sharing.totals().embedded_bytes == 3 * kRedBase64.size() + kWideBase64.size());
    CHECK(sharing.totals().bundled_bytes == 2 * kRedBytes + kWideBytes);
    CHECK(sharing.totals().shared_bytes == kRedBytes + kWideBytes);
    REQUIRE(sharing.shared().size() == 1);
    CHECK(sharing.shared()[0].asset.ref.text() == kRedRef);
}

TEST_CASE("a survey of a run gives the tree of emitters, their enabled parts and their peaks") {
    const RunSurvey run = survey_run(shell());
    CHECK(run.has_ended);
    REQUIRE(run.emitters.size() == 2);
    CHECK(run.emitters[0].parts == std::vector<std::string>{"Life", "Alpha"});
    CHECK(run.emitters[0].peak_particles == 3);
    CHECK(run.emitters[1].path == "0/children/0");
    CHECK(run.emitters[1].depth == 1);
    CHECK(run.emitters[1].trigger == "death");
    CHECK(run.emitters[1].peak_particles == 12);
    CHECK(survey_run(shell(), {.most_steps = 5}).steps == 5);
}

TEST_CASE("a summary counts up to its last step, and looks further for the end") {
    const RunSummary summary = summarize_run(shell(), {.steps = {5, 20}});
    REQUIRE(summary.steps.size() == 2);
    CHECK(summary.steps[0].particles == 3);
    CHECK(summary.steps[1].particles == 12);
    CHECK(summary.emitters.at(0).births == 3);
    CHECK(summary.emitters.at(0).particles == 0);
    CHECK(static_cast<double>(summary.end_step.value()) * 0.0167 == doctest::Approx(0.7).epsilon(0.03));
    CHECK(summarize_run(effect_with(emitter(life("1")))).is_endless);
}

TEST_CASE("a dump is a line of JSON for each step, and its sink is told when it begins") {
    std::vector<std::string> pieces;
    const auto dump = [&](std::string_view bytes) { pieces.emplace_back(bytes); };
    summarize_run(effect_with(square("", R"("x": 7)")), {.steps = {1}, .dump = dump});
    REQUIRE(pieces.size() > 1);
    CHECK(pieces[0].empty());
    std::string line;
    for (const std::string& piece : pieces) line += piece;
    CHECK(line.ends_with('\n'));
    const auto json = nlohmann::json::parse(line);
    CHECK(json["fields"][3] == "x");
    CHECK(json["particles"][0][3] == 7);
}

TEST_CASE("a summary refuses no steps, and Lempo's records of an effect without Lempo") {
    CHECK(failure_of([] { summarize_run(shell(), {.steps = {}}); }).code == "usage");
    CHECK(failure_of([] { summarize_run(shell(), {.dump_format = RecordFormat::lempo}); }).code == "usage");
}

TEST_CASE("a review of a broken effect has its fault once, and no preview") {
    const Review broken = review(document_with(square(item("Nonsense"))));
    CHECK(codes_of(broken.findings) == "unknown-type");
    CHECK_FALSE(broken.preview.has_value());
    CHECK(review(document_with(square()), {.preview = {.size = {8, 8}}}).preview.has_value());
}
