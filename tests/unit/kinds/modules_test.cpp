#include "nebula/modules.hpp"

#include <cstddef>

#include "nebula/system.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

System load(const std::string& emitter, const ModuleRegistry& registry = {}) {
    MemoryResolver assets;
    assets.add(Asset(fixture("images/palette.png")));
    return System::load("{emitters: [{kind: 'modules', " + emitter + "}]}", assets,
                        {.dt = 0.25, .modules = &registry});
}

std::vector<Instance> instances_of(System& system) {
    std::vector<Instance> all;
    system.for_each_instance_buffer([&](const InstanceBuffer& buffer) {
        all.insert(all.end(), buffer.instances.begin(), buffer.instances.end());
    });
    return all;
}

}  // namespace

TEST_CASE("frames play over a life and come round again, on every instruction set") {
    on_each_simd_level([] {
        // Six frames pass in two seconds, from the second of four: three in every four steps.
        System system =
            load(R"(frames: [[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]], frameCycles: 1.5,
            spawn: [{type: 'BurstSpawn', schedule: [{time: 0, count: 11}], lifetime: 2, textureIndex: 1}])");
        for (const double expected : {1, 2, 3, 0, 0, 1, 2}) {
            system.step();
            std::vector<double> frames;
            system.for_each_record([&](const Record& record) { frames.push_back(record.frame); });
            CHECK(frames == std::vector<double>(11, expected));
        }
    });
}

TEST_CASE("an instance has ExoJS's layout and the particle's values") {
    CHECK(std::vector{offsetof(Instance, scale), offsetof(Instance, rotation), offsetof(Instance, colour),
                      offsetof(Instance, uv_min),
                      offsetof(Instance, uv_max)} == std::vector<std::size_t>{8, 16, 20, 24, 32});
    const std::string image = fixture("images/palette.png");
    const auto width = static_cast<float>(image[19]), height = static_cast<float>(image[23]);
    System system =
        load("id: 'a', blendMode: 'Screen', texture: {$ref: '" + AssetRef::of(image).text() + R"('},
        frames: [[0, 0, 1, 1], [1, 0, 1, 2]],
        spawn: [{type: 'BurstSpawn', schedule: [{time: 0, count: 1}], position: [1, 2], velocity: [4, 8], scale: [2, 3],
                 rotation: 10, rotationSpeed: 8, tint: [1, 2, 3, 0.5], textureIndex: 1}],
        update: [{type: 'RotateOverLifetime', angularAcceleration: 16}])");
    system.step(2);
    const Instance got = instances_of(system).at(0);
    CHECK(got.position == std::array{3.0F, 6.0F});
    CHECK(got.scale == std::array{2.0F, 3.0F});
    CHECK(got.rotation == 15);
    CHECK(got.colour == std::array<std::uint8_t, 4>{1, 2, 3, 127});
    CHECK(got.uv_min == std::array{1 / width, 0.0F});
    CHECK(got.uv_max == std::array{2 / width, 2 / height});
    system.for_each_instance_buffer([&](const InstanceBuffer& buffer) {
        CHECK(buffer.id == "a");
        CHECK(buffer.blend_mode == "Screen");
        CHECK(buffer.texture->bytes() == image);
    });
}

TEST_CASE("a program's own spawn, update and death modules run in their places, and afresh after a reset") {
    std::vector<double> last_places;
    ModuleRegistry registry;
    registry.spawn["Countdown"] = [](const ModuleSettings& settings) {
        return CustomSpawn{
            [left = static_cast<std::size_t>(settings.number("from"))](double) mutable {
                return left > 0 ? left-- : 0;
            },
            [](const Particles& born) { std::fill(born.vx.begin(), born.vx.end(), born.life[0] * 8); }};
    };
    registry.update["Halve"] = [](const ModuleSettings&) {
        return [](const Particles& particles, double dt, double time) {
            for (double& scale : particles.scale_y) scale /= (dt + time) * 4;
        };
    };
    registry.death["Note"] = [&](const ModuleSettings&) {
        return [&](const Particles& dying) { last_places.push_back(dying.x[0]); };
    };
    System system = load(R"(spawn: [{type: 'Countdown', from: 2, lifetime: 0.5}], death: [{type: 'Note'}],
        update: [{type: 'ScaleOverLifetime', curve: [{t: 0, v: 6}]}, {type: 'Halve'}])",
                         registry);
    registry = {};
    for (int run = 0; run < 2; ++run) {
        system.reset();
        system.step();
        REQUIRE(instances_of(system).size() == 2);
        CHECK(instances_of(system)[1].scale == std::array{6.0F, 3.0F});
        system.step(3);
    }
    CHECK(last_places == std::vector<double>(6, 2));
}

TEST_CASE("null is the default in a module of a program's own, as in the built-in ones") {
    ModuleRegistry registry;
    registry.spawn["Some"] = [](const ModuleSettings& settings) {
        return CustomSpawn{
            [count = static_cast<std::size_t>(settings.number("count", 3))](double) { return count; }, {}};
    };
    System system = load("spawn: [{type: 'Some', count: null}]", registry);
    system.step();
    CHECK(system.records().size() == 3);
}

TEST_CASE("a module's own draws are seeded, and its bad settings have a place") {
    ModuleRegistry registry;
    registry.update["Jitter"] = [](const ModuleSettings& settings) {
        return [reach = settings.number("reach")](const Particles& particles, double, double) {
            for (std::size_t i = 0; i < particles.size(); ++i) particles.x[i] = reach * particles.random(i);
        };
    };
    const auto places = [&](const std::string& reach, int steps) {
        System system = load(
            "spawn: [{type: 'BurstSpawn', schedule: [{time: 0, count: 2}]}], update: [{type: 'Jitter', "
            "reach: " +
                reach + "}]",
            registry);
        system.step(steps);
        return std::pair(system.records()[0].x, system.records()[1].x);
    };
    CHECK(places("1", 1) == places("1", 1));
    CHECK(places("1", 1) != places("1", 2));
    CHECK(places("1", 1).first != places("1", 1).second);
    CHECK(failure_of([&] { places("'far'", 1); }).pointer == "/emitters/0/update/0/reach");
}

TEST_CASE("an instance faces its velocity, and cannot show a trimmed frame") {
    System facing =
        load("faceVelocity: true, spawn: [{type: 'RateSpawn', rate: 4, velocity: [0, -3], rotation: 5}]");
    facing.step();
    CHECK(instances_of(facing).at(0).rotation == 95);
    System trimmed =
        load("frames: {textures: [{frames: [{frame: {x: 0, y: 0, w: 1, h: 1}, sourceSize: {w: 3, h: 3}}]}]}");
    CHECK(failure_of([&] { instances_of(trimmed); }).code == "usage");
}
