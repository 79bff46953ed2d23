#include "nebula/draw.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "nebula/bake.hpp"
#include "nebula/effect.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

namespace {

Effect campfire() {
    return Effect(read_document(fixture("effects/campfire.json"), MemoryResolver()));
}

}  // namespace

TEST_CASE("drawing a system gives the pixels of a snapshot") {
    for (const Look look : {Look::sprite, Look::gpu}) {
        System system(campfire(), {.seed = 7, .look = look});
        system.step(40);
        const DrawList list = draw(system);
        CHECK((look == Look::gpu ? list.point_count() : list.sprite_count()) == system.counts().particles);

        Image snapshot;
        bake_snapshots(campfire(), std::array<std::uint64_t, 1>{40},
                       [&](std::uint64_t, std::string_view png) { snapshot = decode_image(png, {}); },
                       {.system = {.seed = 7, .look = look}, .picture = {.size = Size{40, 30}}});
        CHECK(rasterize(list, {}, {40, 30}).pixels == snapshot.pixels);
    }
}

TEST_CASE("a draw list outlives its system and its effect") {
    std::optional<System> system(std::in_place, campfire());
    system->step(20);
    const DrawList list = draw(*system);
    const Image before = rasterize(list, {}, {32, 32});
    system.reset();
    CHECK(rasterize(list, {}, {32, 32}).pixels == before.pixels);
}

TEST_CASE("a system from load() is drawn only if it asks to be") {
    const std::string text = fixture("effects/campfire.json");
    CHECK(failure_of([&] { draw(System::load(text, MemoryResolver())); }).code == "usage");
    CHECK(draw(System::load(text, MemoryResolver(), {.is_drawable = true})).sprite_count() == 0);
}

TEST_CASE("a missing texture lets an effect run, and is an error at its place when it is drawn") {
    System system = System::load("{emitters: [\n{kind: 'modules', texture: 'gone.png'}]}", MemoryResolver(),
                                 {.is_drawable = true});
    const Diagnostic found = failure_of([&] { draw(system); });
    CHECK(found.code == "asset-missing");
    CHECK(found.severity == Severity::error);
    CHECK(found.line == 2);
}

TEST_CASE("a size or a camera that could show nothing is refused") {
    const DrawList list = draw(System(campfire()));
    CHECK(failure_of([&] { rasterize(list, {}, {0, 8}); }).code == "usage");
    CHECK(failure_of([&] { rasterize(list, {}, {8, 8}, {.supersample = 0}); }).code == "usage");
    CHECK(failure_of([&] { rasterize(list, {.eye = {}}, {8, 8}); }).code == "usage");
    CHECK(failure_of([&] { rasterize(list, {}, {9000, 8}); }).code == "limit-exceeded");
}

TEST_CASE("an option that would be ignored, or would spoil the result, is refused") {
    const Document as_written =
        read_document(fixture("effects/campfire.json"), MemoryResolver(), {.keep_assets_as_written = true});
    CHECK(failure_of([&] { const Effect effect(as_written); }).code == "usage");
    const ModuleRegistry registry;
    CHECK(failure_of([&] { const System system(campfire(), {.modules = &registry}); }).code == "usage");
    CHECK(failure_of([&] { bake_sheet(campfire(), {.system = {.dt = 1e-9}}); }).code == "usage");
}
