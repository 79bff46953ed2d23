// The values that a module's fields hold.
#pragma once

#include <array>
#include <variant>

#include "libnebula/effect/distribution.hpp"

namespace nebula::modules {

struct Vec2 {
    double x = 0, y = 0;

    bool operator==(const Vec2&) const = default;
};

struct Box {
    Range x, y;
    bool is_edge = false;
};

struct Cone {
    Range angle, speed;
};

struct Circle {
    Vec2 centre;
    double radius;
    bool is_edge;
};

// One draw for both axes. A Range that is given for a scale is one of these, along the diagonal.
struct Line {
    Vec2 from, to;
};

using Scatter = std::variant<Vec2, Box, Cone, Circle, Line>;

// Red, green and blue from 0 to 255, and alpha from 0 to 1.
using Colour = std::array<double, 4>;

// What a spawn module gives each particle, in the order of its draws.
struct Newborn {
    Range lifetime;
    Scatter position, velocity, scale;
    Range rotation, rotation_speed;
    Colour tint;
    Range frame;
};

// Each records what is wrong, and carries on.
Newborn read_newborn(const Fields& spawner);
Curve read_curve(const Fields& owner);
Gradient read_gradient(const Fields& owner);

}  // namespace nebula::modules
