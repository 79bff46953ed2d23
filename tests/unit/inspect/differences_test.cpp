#include "nebula/inspect.hpp"
#include "tests/unit/samples.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::samples;

namespace {

std::string force(const std::string& down) {
    return item("Force", R"("fx": 0, "fy": -)" + down + R"(, "fz": 0)");
}

Document at_point(const std::string& values) {
    return document_with(emitter(item("Position", R"("zoneType": "PointZone", )" + values)));
}

}  // namespace

TEST_CASE("the editor's wrapper and the saved version are no change") {
    const std::string body = R"("emitters": [)" + square() + "]";
    CHECK(find_changes(read_leniently(R"({"particleSystemState": {)" + body + "}}"),
                       read_leniently(R"({"version": 3, )" + body + "}"))
              .empty());
}

TEST_CASE("a change gives both values as JSON, and the behaviour that it lies in") {
    const auto changes = find_changes(document_with(square(force("1"))), document_with(square(force("2.5"))));
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].kind == Change::Kind::changed);
    CHECK(changes[0].pointer == "/emitters/0/behaviours/0/properties/fy");
    CHECK(changes[0].owner == "Force");
    CHECK(changes[0].before.value().json == "-1");
    CHECK(changes[0].after.value().json == "-2.5");
}

TEST_CASE("an inserted item leaves those after it alone") {
    const Document one = document_with(square(force("1")));
    const Document two = document_with(square(item("Scale") + ',' + force("1")));
    const auto added = find_changes(one, two), removed = find_changes(two, one);
    REQUIRE(added.size() == 1);
    REQUIRE(removed.size() == 1);
    CHECK(added[0].kind == Change::Kind::added);
    CHECK(added[0].pointer == "/emitters/0/behaviours/0");
    CHECK_FALSE(added[0].before.has_value());
    CHECK(removed[0].kind == Change::Kind::removed);
    CHECK(removed[0].before.value().json == R"({"type":"Scale","properties":{}})");
}

TEST_CASE("the order of keys counts only in a zone, where it moves particles") {
    CHECK(find_changes(document_with(square("", R"("x": 1, "y": 2)")),
                       document_with(square("", R"("y": 2, "x": 1)")))
              .empty());
    const Document before = at_point(R"("x": 1, "y": 2, "z": 3)"),
                   after = at_point(R"("y": 2, "x": 1, "z": 3)");
    CHECK(find_changes(before, after).at(0).kind == Change::Kind::reordered);
    const Divergence first = compare_motion(before, after).divergence.value();
    CHECK(first.field == "x");
    CHECK(first.before == 1);
    CHECK(first.after == 2);
}

TEST_CASE("a changed texture is one change of asset, and moves nothing") {
    const Document red = document_with(emitter(life("1") + ',' + texture(kRedBase64)));
    const Document wide = document_with(emitter(life("1") + ',' + texture(kWideBase64)));
    const auto changes = find_changes(red, wide);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].before.value().asset.value().text() == kRedRef);
    const MotionComparison motion = compare_motion(red, wide, {.most_steps = 40});
    CHECK(motion.steps == 40);
    CHECK_FALSE(motion.divergence.has_value());
}

TEST_CASE("each side of a comparison gets its own faults, placed in its own source") {
    const Document sound = document_with(square()), broken = document_with(square(item("Nonsense")));
    const MotionComparison motion = compare_motion(sound, broken);
    CHECK_FALSE(motion.was_made());
    CHECK(motion.faults_before.empty());
    REQUIRE(codes_of(motion.faults_after) == "unknown-type");
    CHECK(motion.faults_after[0].line == 3);

    const SurveyOptions two_particles{.system = {.limits = {.particles = 2}}};
    const MotionComparison heavy = compare_motion(document_with(emitter(life("1"))), sound, two_particles);
    CHECK(codes_of(heavy.faults_before) == "limit-exceeded");
    CHECK(heavy.faults_after.empty());
}
