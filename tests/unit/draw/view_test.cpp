#include "libnebula/draw/footprint.hpp"
#include "libnebula/draw/strip_painter.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("a camera of 90 degrees sees as far up as it stands back") {
    const View view({.eye = {0, 0, 10}, .fov = 90}, {200, 100});
    const View::Point top_right = view.project({20, 10, 0});
    CHECK(top_right.x == doctest::Approx(200));
    CHECK(top_right.y == doctest::Approx(0));
    CHECK(top_right.depth == 10);
}

TEST_CASE("a sprite shrinks with distance unless its material says not") {
    const View view({.eye = {0, 0, 10}, .fov = 90}, {100, 100});
    Material material;
    const Sprite sprite{.side = 2, .material = &material};
    CHECK(side_in_view(sprite, view, view.project({})) == doctest::Approx(10));
    CHECK(side_in_view(sprite, view, view.project({0, 0, -10})) == doctest::Approx(5));
    material.shrinks_with_distance = false;
    CHECK(side_in_view(sprite, view, view.project({0, 0, -10})) == doctest::Approx(100));
}

TEST_CASE("the layers of a loop join their parts of a ribbon, oldest first, and leave other strips alone") {
    const Material ribbon, trail;
    DrawItems layers;
    for (const double x : {3, 4, 9, 9, 0, 1, 2}) layers.sections.push_back({.position = {x, 0, 0}});
    layers.strips = {{.first = 0, .count = 2, .material = &ribbon, .is_only_ribbon = true},
                     {.first = 2, .count = 2, .material = &trail},
                     {.first = 4, .count = 3, .material = &ribbon, .is_only_ribbon = true}};
    join_ribbons(layers);
    REQUIRE(layers.strips.size() == 2);
    CHECK(layers.strips[0].material == &trail);
    REQUIRE(layers.strips[1].count == 5);
    for (std::size_t i = 0; i < 5; ++i) {
        const CrossSection& section = layers.sections_of(layers.strips[1])[i];
        CHECK(section.position.x == static_cast<double>(i));
        CHECK(section.along == static_cast<float>(i) / 4);
    }
}
