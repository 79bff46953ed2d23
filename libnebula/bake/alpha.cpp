#include "libnebula/bake/alpha.hpp"

#include <algorithm>
#include <array>

namespace nebula {
namespace {

// Straight alpha cannot hold light that hides nothing, so each pixel gets the least alpha that carries its
// colour.
void unpremultiply(Image& frame) {
    for (std::size_t i = 0; i < frame.pixels.size(); i += 4) {
        std::uint8_t* pixel = &frame.pixels[i];
        pixel[3] = std::max({pixel[0], pixel[1], pixel[2], pixel[3]});
        if (pixel[3] == 0) continue;
        const unsigned alpha = pixel[3];
        for (int part = 0; part < 3; ++part)
            pixel[part] = static_cast<std::uint8_t>((pixel[part] * 255U + alpha / 2) / alpha);
    }
}

// Filtering mixes a clear pixel's colour into its neighbours, and black there would draw a dark fringe.
// So a clear pixel takes the colour of the strongest pixel that it touches.
void bleed_colours(Image& frame) {
    const std::size_t width = frame.width;
    std::vector<std::uint8_t> strongest(width + 2);
    for (std::size_t y = 0; y < frame.height; ++y) {
        const std::array<std::uint8_t*, 3> rows = {
            &frame.pixels[4 * width * (y > 0 ? y - 1 : y)], &frame.pixels[4 * width * y],
            &frame.pixels[4 * width * (y + 1 < frame.height ? y + 1 : y)]};
        for (std::size_t x = 0; x < width; ++x) {
            strongest[x + 1] = std::max({rows[0][4 * x + 3], rows[1][4 * x + 3], rows[2][4 * x + 3]});
        }
        for (std::size_t x = 0; x < width; ++x) {
            if (rows[1][4 * x + 3] != 0 || (strongest[x] | strongest[x + 1] | strongest[x + 2]) == 0)
                continue;
            const auto best = std::max_element(&strongest[x], &strongest[x] + 3);
            const auto column = static_cast<std::size_t>(best - strongest.data()) - 1;
            const auto row = std::find_if(rows.begin(), rows.end(), [&](const std::uint8_t* of) {
                return of[4 * column + 3] == *best;
            });
            std::copy_n(*row + 4 * column, 3, rows[1] + 4 * x);
        }
    }
}

}  // namespace

Image with_alpha(Image frame, AlphaKind kind) {
    if (kind == AlphaKind::straight) {
        unpremultiply(frame);
        bleed_colours(frame);
    } else if (kind == AlphaKind::opaque) {
        for (std::size_t i = 3; i < frame.pixels.size(); i += 4) frame.pixels[i] = 255;
    }
    return frame;
}

}  // namespace nebula
