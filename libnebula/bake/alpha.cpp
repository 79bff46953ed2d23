#include "libnebula/bake/alpha.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace nebula {
namespace {

// The columns of a row from its first pixel that is not all zeros to its last. Most of a frame lies outside.
struct LitColumns {
    std::size_t first, end;
};

LitColumns lit_columns_of(const std::uint8_t* row, std::size_t width) {
    const auto is_empty = [row](std::size_t x) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, row + 4 * x, sizeof pixel);
        return pixel == 0;
    };
    std::size_t first = 0, end = width;
    while (first < width && is_empty(first)) ++first;
    if (first == width) return {width, 0};
    while (is_empty(end - 1)) --end;
    return {first, end};
}

// Straight alpha cannot hold light that hides nothing, so each pixel gets the least alpha that carries its
// colour.
void unpremultiply(std::uint8_t* row, LitColumns lit) {
    for (std::size_t x = lit.first; x < lit.end; ++x) {
        std::uint8_t* pixel = row + 4 * x;
        pixel[3] = std::max({pixel[0], pixel[1], pixel[2], pixel[3]});
        if (pixel[3] == 0) continue;
        const unsigned alpha = pixel[3];
        for (int part = 0; part < 3; ++part)
            pixel[part] = static_cast<std::uint8_t>((pixel[part] * 255U + alpha / 2) / alpha);
    }
}

// Filtering mixes a clear pixel's colour into its neighbours, and black there would draw a dark fringe.
// So a clear pixel of the middle row takes the colour of the strongest pixel that it touches.
void bleed_colours(const std::array<std::uint8_t*, 3>& rows, LitColumns lit, std::size_t width) {
    const std::size_t end = std::min(lit.end + 1, width);
    for (std::size_t x = std::max<std::size_t>(lit.first, 1) - 1; x < end; ++x) {
        std::uint8_t* const pixel = rows[1] + 4 * x;
        if (pixel[3] != 0) continue;
        const std::uint8_t* strongest = pixel;
        for (std::size_t column = std::max<std::size_t>(x, 1) - 1; column < std::min(x + 2, width);
             ++column) {
            for (const std::uint8_t* row : rows) {
                if (row[4 * column + 3] > strongest[3]) strongest = row + 4 * column;
            }
        }
        if (strongest != pixel) std::copy_n(strongest, 3, pixel);
    }
}

void make_straight(Image& frame) {
    const std::size_t width = frame.width, height = frame.height;
    const auto row = [&](std::size_t y) { return &frame.pixels[4 * width * y]; };
    std::vector<LitColumns> lit_in_row(height);
    for (std::size_t y = 0; y < height; ++y) {
        lit_in_row[y] = lit_columns_of(row(y), width);
        unpremultiply(row(y), lit_in_row[y]);
    }
    for (std::size_t y = 0; y < height; ++y) {
        const std::size_t above = y > 0 ? y - 1 : y, below = y + 1 < height ? y + 1 : y;
        const LitColumns lit{
            std::min({lit_in_row[above].first, lit_in_row[y].first, lit_in_row[below].first}),
            std::max({lit_in_row[above].end, lit_in_row[y].end, lit_in_row[below].end})};
        bleed_colours({row(above), row(y), row(below)}, lit, width);
    }
}

}  // namespace

Image with_alpha(Image frame, AlphaKind kind) {
    if (kind == AlphaKind::straight) {
        make_straight(frame);
    } else if (kind == AlphaKind::opaque) {
        for (std::size_t i = 3; i < frame.pixels.size(); i += 4) frame.pixels[i] = 255;
    }
    return frame;
}

}  // namespace nebula
