// Numbers of 128 bits for shaders, which have no doubles. A newborn's lifetime and frame must round exactly
// as on the CPU, and an error in its position would grow with every step.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace nebula::gpu {

// In two's complement, with the lowest word first. It stands for itself times two to some exponent.
using Wide = std::array<std::uint32_t, 4>;

// The exponent at which these finite values fit, with room for a sum of eight of them.
int exponent_for(std::initializer_list<double> values);
// Bits beyond either end are lost.
Wide to_wide(double value, int exponent);

// The WGSL functions that work on them.
std::string_view fixed_point_wgsl();

}  // namespace nebula::gpu
