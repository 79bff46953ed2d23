// Shapes on the screen, set up as Chromium's software GPU sets them up: clipped, snapped to 1/16 of a pixel,
// and with its own rule for the mipmap. Other GPUs differ from it by a level or so.
#pragma once

#include <array>
#include <span>

#include "libnebula/draw/texture.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// a * x + b * y + c, with x and y measured from the shape's centre.
struct Ramp {
    float a, b, c;
};

// The pixels from `first` up to, but not including, `end`.
struct Run {
    int first, end;
};

// The most rows of a shape that are drawn at once, and a value for each.
inline constexpr int kBandRows = 16;
template <typename Value>
using PerRow = std::array<Value, kBandRows>;

struct Corner {
    double x, y;
};

// In pixels. Past this, a corner has no precision left to be snapped, and its shape is not drawn.
inline constexpr double kLargestShape = 1e12;

Corner snapped(Corner point);

// The pixels that a convex shape covers. Two that share an edge never share a pixel, or leave one out.
class Coverage {
public:
    Coverage() = default;
    // Takes three or four corners.
    Coverage(std::span<const Corner> corners, Size picture);

    bool is_empty() const { return size_ < 3; }
    // Gives only what also lies between the two bounds.
    Run rows(int height, double top = -HUGE_VAL, double bottom = HUGE_VAL) const;
    // For each of up to kBandRows rows. Gives only what also lies within `reach` of `centre`.
    PerRow<Run> columns(Run rows, int width, Corner centre = {}, double reach = HUGE_VAL) const;

private:
    std::array<Corner, 8> corners_{};
    std::size_t size_ = 0;
};

struct Mipmaps {
    std::array<const TextureLevel*, 2> levels{};  // the second is null unless two are blended
    float mix = 0;
};

// For texture coordinates that change from pixel to pixel as these ramps do.
Mipmaps choose_mipmaps(const Texture& texture, Ramp u, Ramp v);

}  // namespace nebula
