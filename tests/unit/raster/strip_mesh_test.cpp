#include "libnebula/raster/rasterizer.hpp"
#include "libnebula/sim/random.hpp"
#include "nebula/asset.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

// tests/parity says that the pixels are right. This says that they are the same everywhere.
TEST_CASE("every vector target, thread count and compiler draws the same triangles") {
    Random random(3);
    const auto unit = [&] { return static_cast<float>(random.next()); };
    Image image{8, 4, std::vector<std::uint8_t>(128)};
    for (std::uint8_t& byte : image.pixels) byte = static_cast<std::uint8_t>(random.next() * 256);
    const Texture texture(image);
    const std::vector<Material> materials = {
        {.blend = kAdditiveBlend, .writes_depth = false, .has_soft_edge = true},
        {.writes_depth = false, .is_plain = true, .smoothing = 3},
        {.blend = {.equation = BlendEquation::screen}}};
    DrawItems list;
    for (std::size_t i = 0; i < 72; ++i) {
        if (i % 6 == 0) list.strips.push_back({i, 6, &materials[i / 6 % 3], &texture, {.sequence = i}, true});
        // Some points are behind the camera.
        list.sections.push_back({.position = {unit() * 120 - 60, unit() * 120 - 60, unit() * 130 - 20},
                                 .width = unit() * 12,
                                 .colour = {unit(), unit(), unit()},
                                 .opacity = unit() / 2,
                                 .along = static_cast<float>(i % 6)});
    }
    on_each_simd_level([&] {
        for (const int count : {1, 3}) {
            Threads threads(count);
            const Image drawn = rasterize(list, {}, {{83, 61}, std::nullopt}, threads);
            CHECK(AssetRef::of({reinterpret_cast<const char*>(drawn.pixels.data()), drawn.pixels.size()})
                          .hex() +
                      "\n" ==
                  fixture("golden/triangles.sha256"));
        }
    });
}
