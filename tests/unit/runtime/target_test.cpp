#include <array>
#include <string>
#include <vector>

#include "libnebula/codecs/image_decoder.hpp"
#include "nebula/bake.hpp"
#include "nebula/draw.hpp"
#include "nebula/effect.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

// One particle that lives for ever. `rest` is more members of its emitter.
std::string lone_particle(const std::string& initializers, const std::string& behaviours,
                          const std::string& rest = "") {
    return "{emitters: [{rate: {particlesMin: 1, particlesMax: 1}, totalEmitTimes: 1, initializers: [" +
           initializers + "], behaviours: [" + behaviours + "], " + rest + "}]}";
}

Effect effect_from(const std::string& text, const EffectOptions& options = {}) {
    return Effect(read_document(text, MemoryResolver()), options);
}

Record after_one_step(const std::string& text, const char* release, double dt = 0.0167) {
    System system(effect_from(text), {.dt = dt, .target = {release}});
    system.step();
    return system.records().at(0);
}

std::array<int, 3> middle_of(const Image& image) {
    const std::uint8_t* pixel =
        &image.pixels.at(std::size_t{4} * image.width * (image.height / 2) + std::size_t{2} * image.width);
    return {pixel[0], pixel[1], pixel[2]};
}

Image picture_of(const Effect& effect, const Target& target) {
    System system(effect, {.target = target});
    system.step(20);
    return rasterize(draw(system), {}, {32, 32});
}

constexpr const char* kMoving = "{type: 'VectorVelocity', properties: {x: 100, y: 0, z: 0, theta: 0}}";
constexpr const char* kBrown = "{type: 'Color', properties: {colorA: '#804020', colorB: '#804020'}}";
constexpr const char* kVortex = "{type: 'Vortex', properties: {}}";

}  // namespace

TEST_CASE("three encodes its output from r152") {
    // Both colours were read from Chromium.
    const Effect brown = effect_from(lone_particle("", kBrown));
    CHECK(middle_of(picture_of(brown, {.three = 151})) == std::array{128, 64, 32});
    CHECK(middle_of(picture_of(brown, {.three = 152})) == std::array{188, 137, 99});
    CHECK(middle_of(picture_of(brown, {"10.0.3"})) == std::array{188, 137, 99});
    CHECK(middle_of(picture_of(brown, {})) == std::array{188, 137, 99});
}

TEST_CASE("a bake follows its own target, and otherwise the effect's") {
    const Effect brown = effect_from(lone_particle("", kBrown), {.target = {.three = 150}});
    const auto baked = [&](const Target& target) {
        Image snapshot;
        bake_snapshots(brown, std::array<std::uint64_t, 1>{5},
                       [&](std::uint64_t, std::string_view png) { snapshot = decode_image(png, {}); },
                       {.system = {.target = target}, .picture = {.size = Size{32, 32}}});
        return middle_of(snapshot);
    };
    CHECK(baked({}) == std::array{128, 64, 32});
    CHECK(baked({"10.0.3"}) == std::array{128, 64, 32});
    CHECK(baked({.three = 185}) == std::array{188, 137, 99});
}

TEST_CASE("damping is read from 11.1.0") {
    const std::string text = lone_particle(kMoving, "", "damping: 0.5");
    CHECK(after_one_step(text, "11.0.0").vx == doctest::Approx(99.4));
    CHECK(after_one_step(text, "11.1.0").vx == doctest::Approx(50));
}

TEST_CASE("damping follows the length of a step from 10.0.1") {
    const std::string text = lone_particle(kMoving, "");
    CHECK(after_one_step(text, "10.0.0", 0.0334).vx == doctest::Approx(99.4));
    CHECK(after_one_step(text, "10.0.1", 0.0334).vx == doctest::Approx(98.8036));
}

TEST_CASE("a sphere has a y and a z of its own from 13.1.0") {
    const std::string text = lone_particle(
        "{type: 'Position', properties: {zoneType: 'SphereZone', x: 1, y: 2, z: 3, radius: 0}}", "");
    const Record older = after_one_step(text, "13.0.0"), newer = after_one_step(text, "13.1.0");
    CHECK(std::array{older.x, older.y, older.z} == std::array{1.0, 1.0, 1.0});
    CHECK(std::array{newer.x, newer.y, newer.z} == std::array{1.0, 2.0, 3.0});
}

TEST_CASE("Rotate follows the velocity from 11.0.0") {
    const std::string text = lone_particle(kMoving, "{type: 'Rotate', properties: {x: 'same'}}");
    CHECK(after_one_step(text, "10.0.3").rx == 0);
    CHECK(after_one_step(text, "11.0.0").rx == doctest::Approx(100));
}

TEST_CASE("children that a release ignores cannot refuse an effect that is read for it") {
    const std::string text = lone_particle("", "", "children: [{rate: {}}]");
    CHECK(failure_of([&] { effect_from(text, {.target = {"13.1.0"}}); }).code == "missing-field");
    System system = System::load(text, MemoryResolver(), {.target = {"13.0.0"}});
    system.step();
    CHECK(system.counts().particles == 1);
}

TEST_CASE("a type that came after the release is refused at its place") {
    const std::vector<std::array<std::string, 2>> cases = {
        {lone_particle("", kVortex), "/emitters/0/behaviours/0/properties"},
        {lone_particle("{type: 'Rotation', properties: {useEmitterRotation: false}}", ""),
         "/emitters/0/initializers/0/properties"},
        {lone_particle("", "{type: 'CrossZone', properties: {zoneType: 'ConeZone', zoneParams: {}}}"),
         "/emitters/0/behaviours/0/properties/zoneParams"}};
    for (const auto& [text, pointer] : cases) {
        const Effect effect = effect_from(text);
        const Diagnostic refusal = failure_of([&] { System(effect, {.target = {"10.0.3"}}); });
        CHECK(refusal.code == "target-rejects");
        CHECK(refusal.pointer == pointer);
        CHECK(refusal.line == 1);
        CHECK(failure_of([&] { System(effect, {.target = {"14.0.0"}}); }).code.empty());
    }
}

TEST_CASE("a release with no GPURenderer has no gpu look") {
    const Effect brown = effect_from(lone_particle("", kBrown));
    CHECK(failure_of([&] { prepare_drawing(brown, {.look = Look::gpu, .target = {"5.1.1"}}); }).code ==
          "target-rejects");
}

TEST_CASE("a target that names no release is refused") {
    const Effect effect = effect_from(lone_particle("", ""));
    for (const Target& target : {Target{"auto"}, Target{""}, Target{"^10.0.3"}, Target{.three = 0}})
        CHECK(failure_of([&] { System(effect, {.target = target}); }).code == "usage");
}

TEST_CASE("an old three rejects no blend mode") {
    const std::string text = lone_particle(
        "{type: 'Texture', properties: {materialProperties: {blending: 'MultiplyBlending'}}}", "");
    CHECK(effect_from(text, {.target = {.three = 177}}).warnings().empty());
    CHECK(effect_from(text, {.target = {.three = 178}}).warnings().at(0).code == "blend-rejected");
}

TEST_CASE("emitters with a kind run and look the same under any target") {
    const Effect effect = effect_from(fixture("effects/star-fountain.json"));
    CHECK(picture_of(effect, {"10.0.3", 150}).pixels == picture_of(effect, {}).pixels);
}

TEST_CASE("modules of one's own outlast their registry when a target has the effect read again") {
    const Effect effect = [] {
        ModuleRegistry modules;
        modules.spawn["Three"] = [](const ModuleSettings&) {
            return CustomSpawn{[](double) { return std::size_t{3}; }, {}};
        };
        return effect_from("{emitters: [{kind: 'modules', spawn: [{type: 'Three'}]}]}",
                           {.modules = &modules});
    }();
    System system(effect, {.target = {"10.0.3"}});
    system.step();
    CHECK(system.counts().particles == 3);
}
