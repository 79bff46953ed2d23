// The values that effects of every kind are made of.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include "nebula/image.hpp"

namespace nebula {

inline constexpr double kEndless = HUGE_VAL;

// A random number between two ends. A constant is a range with no width.
struct Range {
    double from = 0, to = 0;

    bool is_constant() const { return from == to; }
    double at(double unit) const { return from + unit * (to - from); }
};

// Linear between its keys, which are sorted, and held beyond them. It has at least one.
struct Curve {
    struct Key {
        double t, value;
    };
    std::vector<Key> keys;
};

// A curve for each of red, green, blue and alpha.
using Gradient = std::array<Curve, 4>;

// JavaScript's conversion of a number for bitwise operators.
std::int32_t to_int32(double number);
// The colour 0xRRGGBB.
Rgb rgb_of(std::int32_t packed);

}  // namespace nebula
