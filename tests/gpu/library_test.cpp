// What nebula-step does not show of libgpu.
#include <cmath>
#include <cstdlib>
#include <map>
#include <random>

#include "libgpu/ages.hpp"
#include "libgpu/backend.hpp"
#include "libgpu/death_forecast.hpp"
#include "libnebula/core/exact_math.hpp"
#include "nebula/system.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

// Half-way through, the run goes on in a copy, and the original takes other steps.
std::vector<Instance> instances_after(std::uint64_t steps, Offload* offload, const std::string& fields) {
    const std::string image = fixture("images/palette.png");
    MemoryResolver assets;
    assets.add(Asset(image));
    System original = System::load(
        "{emitters: [{kind: 'modules', " + fields + "texture: {$ref: '" + AssetRef::of(image).text() + R"('},
        frames: [[0, 0, 1, 1], [1, 0, 1, 2]],
        spawn: [{type: 'RateSpawn', rate: 40, lifetime: {type: 'Range', min: 0.3, max: 2}, velocity: [4, 8],
                 scale: [2, 3], rotationSpeed: 8, tint: [1, 2, 3, 0.5],
                 textureIndex: {type: 'Range', min: 0, max: 4}}]}]})",
        assets, {.dt = 0.25, .offload = offload});
    original.place({{8, 16, 0}, {0, 0, 1, 0}});
    original.step(steps / 2);
    System system = original;
    original.step(3);
    system.step(steps - steps / 2);
    std::vector<Instance> all;
    system.for_each_instance_buffer(
        [&](const InstanceBuffer& buffer) { all.assign(buffer.instances.begin(), buffer.instances.end()); });
    return all;
}

}  // namespace

TEST_CASE("ages and deaths are those of adding up the steps one by one") {
    // The last two round as ties.
    for (const double dt : {0.0167, 1e-6, 1.0 / 60, 0.25, 1e3, 1 + 0x1p-14, 1 + 0x3p-14}) {
        const gpu::Ages ages(dt);
        int wrong = 0;
        double age = 0;
        for (std::uint32_t step = 1; step < 20'000; ++step) {
            const double just_older = std::nextafter(static_cast<float>(age), HUGE_VALF);
            age = exact::to_float(age + dt);
            wrong +=
                ages.after(step) != age || ages.steps_in(age) != step || ages.steps_in(just_older) != step;
        }
        CHECK_MESSAGE(wrong == 0, dt);
        CHECK(ages.steps_in(0) == 1);
        CHECK(ages.steps_in(dt * 1e9) == gpu::Ages::kNever);
    }
}

TEST_CASE("the forecast of deaths is right, and asks for a census only once a random lifetime can be over") {
    gpu::DeathForecast forecast;
    std::map<std::uint64_t, std::uint32_t> deaths;
    std::mt19937 chance(1);
    int censuses = 0, wrong = 0;
    for (std::uint64_t step = 1; step <= 3000; ++step) {
        // Fixed lifetimes throughout, a stream of random ones at first, and later one burst of long ones.
        const auto bear = [&](gpu::Lifespan span) {
            forecast.book(5, span);
            for (int i = 0; i < 5; ++i)
                ++deaths[step - 1 + span.least + chance() % (span.most - span.least + 1)];
        };
        bear({400, 400});
        if (step <= 500) bear({50, 90});
        if (step == 1000) bear({3, 700});
        if (const std::uint32_t steps = forecast.census_wanted()) {
            std::vector<std::uint32_t> census(steps);
            for (std::uint32_t i = 0; i < steps; ++i) census[i] = deaths[step + i];
            forecast.take_census(census);
            ++censuses;
        }
        wrong += forecast.advance() != deaths[step];
    }
    CHECK(wrong == 0);
    // At steps 50, 100 ... 550, and then at 1002, 1005, 1261 and 1517.
    CHECK(censuses == 11 + 4);
}

TEST_CASE("the shader packs the CPU's instances, also in a copy of the system" *
          doctest::test_suite("adapter")) {
    gpu::Choice choice;
    const Diagnostic failure = failure_of([&] { choice = gpu::insist_on_gpu({}, {}); });
    if (!choice.offload) {
        REQUIRE_MESSAGE(failure.code == "gpu-unavailable", failure.message);
        REQUIRE_MESSAGE(std::getenv("NEBULA_REQUIRE_GPU") == nullptr, failure.message);
        // CTest reports the test as skipped when it sees these words, so they come after all that can fail.
        MESSAGE("Skipped for want of an adapter: ", failure.message);
        return;
    }
    std::string fields;
    SUBCASE("as in ExoJS") {}
    SUBCASE("facing their velocity, and playing their frames") {
        fields = "faceVelocity: true, frameCycles: 2, ";
    }
    const std::vector<Instance> expected = instances_after(12, nullptr, fields);
    const std::vector<Instance> found = instances_after(12, choice.offload.get(), fields);
    REQUIRE(found.size() == expected.size());
    CHECK(found.size() > 20);
    const auto parts = [](const Instance& of) {
        return std::tuple(of.position, of.scale, of.rotation, of.colour, of.uv_min, of.uv_max);
    };
    for (std::size_t i = 0; i < found.size(); ++i) CHECK(parts(found[i]) == parts(expected[i]));
}
