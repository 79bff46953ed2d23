// How two opaque frames of one size differ.
#pragma once

#include <cstdint>

#include "nebula/image.hpp"

namespace nebula {

struct FrameDifference {
    std::uint64_t lit_pixels = 0;      // on either side
    std::uint64_t changed_pixels = 0;  // by more than rounding could explain
    std::uint64_t total_levels = 0;    // of the changed pixels
    int most_levels = 0;
    std::uint64_t light = 0;          // of both sides together
    Rgb colour_before, colour_after;  // means, in which a pixel counts by how bright it is on either side
};

FrameDifference measure_difference(const Image& before, const Image& after);

// Each channel's difference, scaled so that the greatest is full.
Image draw_difference(const Image& before, const Image& after, int most_levels);

}  // namespace nebula
