#include <algorithm>

#include "nebula/buffers.hpp"
#include "nebula/system.hpp"
#include "tests/unit/allocation_counter.hpp"
#include "tests/unit/runtime/streams.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

void gather(DrawBuffers& buffers, const System& system, const Camera& camera = {}, bool is_opaque = true) {
    buffers.begin(camera, is_opaque);
    buffers.add(system);
    buffers.finish();
}

}  // namespace

TEST_CASE("painted sprites come far to near for each camera, in one call with the added ones") {
    System system(Effect(read_document(fixture("effects/campfire.json"), MemoryResolver())));
    system.step(120);
    DrawBuffers buffers;
    for (const float towards_eye : {1.0F, -1.0F}) {
        gather(buffers, system, {.eye = {0, 0, 100 * towards_eye}});
        CHECK(buffers.records().size() == system.counts().particles);
        CHECK(std::is_sorted(buffers.records().begin(), buffers.records().end(),
                             [&](const DrawRecord& a, const DrawRecord& b) {
                                 return a.position[2] * towards_eye < b.position[2] * towards_eye;
                             }));
        CHECK(buffers.calls().size() == 1);
    }
    gather(buffers, system, {}, false);
    CHECK(buffers.calls().size() > 10);
}

TEST_CASE(
    "painted sprites come far to near, be they few or many, close together or on both sides of the eye") {
    for (const std::size_t count : {2U, 3U, 100U, 5000U}) {
        const std::string number = std::to_string(count);
        System system(effect_of_emitters(
            R"({"kind":"modules","capacity":5000,"spawn":[{"type":"BurstSpawn","schedule":[{"time":0,"count":)" +
            number + R"(}],"position":{"type":"CircleArea","centerX":0,"centerY":0,"radius":50}}]})"));
        system.step();
        DrawBuffers buffers;
        for (const double eye : {1.0, 60.0, -60.0, 1e7}) {
            CAPTURE(count);
            CAPTURE(eye);
            gather(buffers, system, {.eye = {eye, 0, 0}});
            CHECK(buffers.records().size() == count);
            CHECK(std::is_sorted(buffers.records().begin(), buffers.records().end(),
                                 [&](const DrawRecord& a, const DrawRecord& b) {
                                     return a.position[0] * eye < b.position[0] * eye;
                                 }));
        }
    }
}

TEST_CASE("added light takes the fewest calls that its textures allow") {
    std::string frames;
    for (int i = 0; i < 40; ++i)
        frames += (i > 0 ? ",[" : "[") + std::to_string(i % 8) + "," + std::to_string(i / 8) + ",1,1]";
    const std::string sheet = fixture("images/palette.png");
    MemoryResolver assets;
    assets.add_file("sheet.png", Asset(sheet));
    System system(Effect(read_document(
        R"({"emitters":[{"kind":"modules","texture":"sheet.png","blendMode":"Additive","frames":[)" + frames +
            R"(],"spawn":[{"type":"RateSpawn","rate":3000,"textureIndex":{"type":"Range","min":0,"max":40}}]}]})",
        assets)));
    system.step(30);
    DrawBuffers buffers;
    gather(buffers, system);
    CHECK(buffers.calls().size() == 3);
}

TEST_CASE("a 2D effect is staged upright, and keeps the depth at which each particle was born") {
    System system(effect_of_emitters(kModulesStream));
    system.place({{0, 5, -7}});
    system.step();
    DrawBuffers buffers;
    buffers.begin({});
    buffers.add(system, {.placement = {{1, 1, 1}}, .scale = 2});
    buffers.finish();
    const DrawRecord& record = buffers.records().front();
    CHECK(record.position[1] == 11);
    CHECK(record.position[2] == -13);
    CHECK(record.shape[0] == 20);
}

TEST_CASE("a sprite with no size or no place is left out, and its neighbours keep their own records") {
    const auto burst = [](const std::string& fields) {
        return R"({"type":"BurstSpawn","schedule":[{"time":0,"count":101}],"lifetime":9,)" + fields + "}";
    };
    System system(effect_of_emitters(
        R"({"kind":"modules","size":[10,10],"blendMode":"Additive","spawn":[)" + burst(R"("scale":0)") + "," +
        burst(R"("position":[1,2],"scale":[0,3],"tint":[255,0,255,1])") + "," +
        burst(R"("position":[1e39,0])") + "," + burst(R"("position":[4,5],"scale":[-2,1])") + "]}"));
    system.set_tint({0, 1, 1});
    system.step();
    DrawBuffers buffers;
    gather(buffers, system);

    using Three = std::array<float, 3>;
    using Four = std::array<float, 4>;
    REQUIRE(buffers.records().size() == 202);
    for (std::size_t i = 0; i < 202; ++i) {
        const DrawRecord& record = buffers.records()[i];
        CHECK(record.position == (i < 101 ? Three{1, -2, 0} : Three{4, -5, 0}));
        CHECK(record.shape == (i < 101 ? Three{0, 30, 0} : Three{-20, 10, 0}));
        CHECK(record.colour == (i < 101 ? Four{0, 0, 1, 1} : Four{0, 1, 1, 1}));
    }
}

TEST_CASE("each sprite keeps its own frame, whether or not one among them is left out") {
    MemoryResolver assets;
    assets.add_file("sheet.png", Asset(fixture("images/palette.png")));
    // The frame's place in the sheet is also the sprite's in the scene.
    const auto burst = [](int frame, int scale) {
        const std::string x = std::to_string(frame);
        return R"({"type":"BurstSpawn","schedule":[{"time":0,"count":2}],"textureIndex":)" + x +
               R"(,"position":[)" + x + R"(,0],"scale":)" + std::to_string(scale) + "}";
    };
    for (const int second_scale : {1, 0}) {
        System system(Effect(read_document(
            R"({"emitters":[{"kind":"modules","texture":"sheet.png","frames":[[0,0,1,1],[1,0,1,1],[2,0,1,1]],"spawn":[)" +
                burst(0, 1) + "," + burst(1, second_scale) + "," + burst(2, 1) + "]}]}",
            assets)));
        system.step();
        DrawBuffers buffers;
        gather(buffers, system);
        CHECK(buffers.records().size() == (second_scale == 0 ? 4 : 6));
        REQUIRE(buffers.calls().size() == 1);
        for (const DrawRecord& record : buffers.records()) {
            const std::uint32_t slot = static_cast<std::uint32_t>(record.style) & DrawRecord::kSlotMask;
            CHECK(static_cast<float>(buffers.calls()[0].textures[slot]->frame->x) == record.position[0]);
        }
    }
}

TEST_CASE("painted 2D sprites come oldest first from the front, and far to near from an angle") {
    System system(effect_of_emitters(
        R"({"kind":"modules","spawn":[{"type":"RateSpawn","rate":60,"lifetime":9,"velocity":[60,0]}]})"));
    system.step(50);
    DrawBuffers buffers;
    const auto runs_leftwards = [&](const Camera& camera) {
        gather(buffers, system, camera);
        REQUIRE(buffers.records().size() == 50);
        return std::is_sorted(
            buffers.records().begin(), buffers.records().end(),
            [](const DrawRecord& a, const DrawRecord& b) { return a.position[0] > b.position[0]; });
    };
    CHECK(runs_leftwards({.eye = {0, 0, 100}}));
    CHECK(runs_leftwards({.eye = {-90, 0, 100}}));
    CHECK_FALSE(runs_leftwards({.eye = {90, 0, 100}}));
}

TEST_CASE("painted 2D sprites stay oldest first when some among them are left out") {
    const auto stream = [](const std::string& scale) {
        return R"({"type":"RateSpawn","rate":60,"lifetime":99,"velocity":[60,0],"scale":)" + scale + "}";
    };
    System system(
        effect_of_emitters(R"({"kind":"modules","spawn":[)" + stream("0") + "," + stream("1") + "]}"));
    system.step(400);
    DrawBuffers buffers;
    gather(buffers, system);
    REQUIRE(buffers.records().size() == 400);
    CHECK(std::is_sorted(
        buffers.records().begin(), buffers.records().end(),
        [](const DrawRecord& a, const DrawRecord& b) { return a.position[0] > b.position[0]; }));
}

TEST_CASE("finished records last while more systems are added, and a second finish has them all") {
    System system(
        effect_of_emitters(R"({"kind":"modules","blendMode":"Additive","spawn":[{"type":"BurstSpawn",
        "schedule":[{"time":0,"count":100}],"lifetime":9,"position":[7,0]}]})"));
    system.step();
    DrawBuffers buffers;
    gather(buffers, system);
    const std::span<const DrawRecord> first = buffers.records();
    for (int i = 0; i < 20; ++i) buffers.add(system);
    const auto is_whole = [](const DrawRecord& record) { return record.position[0] == 7; };
    CHECK(std::count_if(first.begin(), first.end(), is_whole) == 100);
    buffers.finish();
    CHECK(std::count_if(buffers.records().begin(), buffers.records().end(), is_whole) == 2100);
}

TEST_CASE("records keep the order of the emitters, with frames or without") {
    const auto emitter_at = [](int x, const std::string& fields) {
        return R"({"kind":"modules","blendMode":"Additive",)" + fields +
               R"("spawn":[{"type":"BurstSpawn","schedule":[{"time":0,"count":1}],"position":[)" +
               std::to_string(x) + ",0]}]}";
    };
    System system(effect_of_emitters(emitter_at(1, R"("frames":[[0,0,1,1]],)") + "," + emitter_at(2, "")));
    system.step();
    DrawBuffers buffers;
    gather(buffers, system);
    REQUIRE(buffers.records().size() == 2);
    CHECK(buffers.records()[0].position[0] == 1);
    CHECK(buffers.records()[1].position[0] == 2);
}

TEST_CASE("a steady frame of any kind allocates nothing, even as it moves") {
    const std::string trails = R"(,"renderers":[{"type":"sprite"},{"type":"trail"},{"type":"ribbon"}]})";
    for (std::string emitter : {kClassicStream, kModulesStream, kLempoStream}) {
        CAPTURE(emitter);
        emitter.pop_back();
        System system(effect_of_emitters(emitter + trails));
        DrawBuffers buffers;
        const auto play = [&](int frames) {
            for (int frame = 0; frame < frames; ++frame) {
                system.move_to({{1.0 * (frame % 7), 0, 0}});
                system.tick(0.0167);
                gather(buffers, system);
            }
        };
        play(600);
        const std::size_t before = allocations_so_far();
        play(60);
        const std::size_t after = allocations_so_far();
        CHECK(after == before);
        CHECK(buffers.records().size() > 500);
    }
}
