#include "libnebula/runtime/system_state.hpp"
#include "nebula/draw.hpp"
#include "nebula/effect.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

Effect effect_in(const std::string& name) {
    const std::filesystem::path file = std::filesystem::path(NEBULA_FIXTURES) / name;
    return Effect(read_document(fixture(name), DirectoryResolver(file.parent_path())));
}

std::vector<std::uint8_t> pixels_of(const System& system) {
    return rasterize(draw(system), {.eye = {0, 20, 200}}, {48, 48}).pixels;
}

// Each of these behaviours and initializers keeps something from one step to the next.
constexpr const char* kStateful = R"({emitters: [{rate: {particlesMin: 3, perSecondMin: 0},
    initializers: [{type: 'Life', properties: {min: 1}},
                   {type: 'PolarVelocity', properties: {polarRadius: 9, polarTheta: 1, polarPhi: 1, velocityTheta: 9}}],
    behaviours: [{type: 'RandomDrift', properties: {x: 9, delay: 0.11}},
                 {type: 'RandomDrift', properties: {y: 9, delay: [0.1, 0.7]}},
                 {type: 'Alpha', properties: {alphaB: 0, life: 60}}],
    emitterBehaviours: [{type: 'RandomDrift', properties: {z: 9, delay: 0.2}}]}]})";

void check_copies_go_on_alike(const Effect& effect, const SystemOptions& options = {}) {
    System straight(effect, options);
    straight.step(80);

    auto original = std::make_unique<System>(effect, options);
    original->step(35);
    System copy = *original;
    original->step(45);
    CHECK(original->digest() == straight.digest());
    original.reset();
    CHECK(copy.steps() == 35);
    copy.step(45);
    CHECK(straight.counts().particles > 0);
    CHECK(copy.digest() == straight.digest());
    CHECK(copy.counts().pool_hits == straight.counts().pool_hits);
    if (options.is_drawable.value_or(true)) CHECK(pixels_of(copy) == pixels_of(straight));
}

}  // namespace

TEST_CASE("a copy goes on as a run that was never copied, and outlives its original") {
    for (const std::string name :
         {"effects/star-fountain.json", "golden/every-module.json", "effects/fireworks-trails.json",
          "effects/portal.json", "effects/ribbon-follows.json"}) {
        CAPTURE(name);
        check_copies_go_on_alike(effect_in(name));
    }
    check_copies_go_on_alike(effect_in("effects/campfire.json"), {.look = Look::gpu});
    check_copies_go_on_alike(effect_in("golden/everything.json"), {.is_drawable = false});
    check_copies_go_on_alike(Effect(read_document(kStateful, MemoryResolver())));
}

TEST_CASE("seeking goes on from snapshots, however far it has been") {
    const Effect effect(read_document(kStateful, MemoryResolver()));
    System scrubbed(effect, {.dt = 0.125});
    for (const std::uint64_t step : {1200, 33, 700, 1199, 0, 128, 1300}) {
        scrubbed.seek(static_cast<double>(step) / 8);
        System straight(effect, {.dt = 0.125});
        straight.step(step);
        CHECK(scrubbed.digest() == straight.digest());
    }
    // At most 16 snapshots cover 1,300 steps, so they are 128 apart.
    const Simulation* nearest = state_of(scrubbed).checkpoints.latest_up_to(700);
    REQUIRE(nearest != nullptr);
    CHECK(nearest->steps() == 640);
}

TEST_CASE("seeking back makes a program's own modules afresh") {
    ModuleRegistry registry;
    registry.spawn["Once"] = [](const ModuleSettings&) {
        return CustomSpawn{[calls = std::make_shared<int>(0)](double) { return ++*calls == 50 ? 1U : 0U; }};
    };
    System system = System::load("{emitters: [{kind: 'modules', spawn: [{type: 'Once', lifetime: 999}]}]}",
                                 MemoryResolver(), {.dt = 1, .modules = &registry});
    system.seek(100);
    system.seek(60);
    CHECK(system.counts().particles == 1);
}
