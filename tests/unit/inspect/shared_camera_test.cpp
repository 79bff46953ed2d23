#include "libnebula/inspect/shared_camera.hpp"

#include "libnebula/bake/close_up.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;

TEST_CASE("a view that holds the other is kept, with a margin") {
    const Camera both = camera_for_both({.eye = {0, 0, 10}}, {.eye = {0, 0, 100}}, {64, 64});
    CHECK(both.eye.x == doctest::Approx(0));
    CHECK(both.eye.z == doctest::Approx(103));
}

TEST_CASE("two views that stand apart are seen from between them") {
    // At 90 degrees each sees as far to the side as it stands back: from -30 to -10, and from 10 to 30.
    const Camera left{.eye = {-20, 0, 10}, .target = {-20, 0, 0}, .fov = 90};
    const Camera right{.eye = {20, 0, 10}, .target = {20, 0, 0}, .fov = 90};
    const Camera both = camera_for_both(left, right, {64, 64});
    CHECK(both.eye.x == doctest::Approx(0));
    CHECK(both.target.x == doctest::Approx(0));
    CHECK(both.eye.z == doctest::Approx(30 * 1.03));
}

TEST_CASE("orthographic views share one that is high enough for both") {
    const Camera low{.eye = {0, 0, 10}, .ortho_height = 10};
    const Camera high{.eye = {0, 20, 10}, .target = {0, 20, 0}, .ortho_height = 30};
    const Camera both = camera_for_both(low, high, {64, 64});
    CHECK(both.target.y == doctest::Approx(15));
    CHECK(both.ortho_height.value() == doctest::Approx(40 * 1.03));
}

TEST_CASE("a close-up goes to the light, past a stray spark, and holds a spark that is all that differs") {
    const auto frame_with = [](std::uint8_t spark) {
        Image frame{100, 100, std::vector<std::uint8_t>(40'000)};
        for (std::size_t y = 20; y < 30; ++y) {
            for (std::size_t x = 70; x < 80; ++x) frame.pixels[4 * (100 * y + x)] = 255;
        }
        frame.pixels[4 * (100 * 95 + 5)] = spark;
        return std::vector<Image>{frame};
    };
    const Camera wide{.ortho_height = 100};
    const Camera close = find_close_up(wide, frame_with(255), frame_with(255)).value();
    CHECK(close.target.x == doctest::Approx(25));
    CHECK(close.target.y == doctest::Approx(25));
    CHECK(close.ortho_height.value() < 20);
    CHECK_FALSE(find_close_up(wide, frame_with(255), frame_with(0)).has_value());
}
