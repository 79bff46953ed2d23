#include "libnebula/bake/recolour.hpp"

#include <algorithm>
#include <cmath>

namespace nebula {
namespace {

// Hues here are in sixths of a turn.
double wrapped(double hue) {
    return hue - 6 * std::floor(hue / 6);
}

double hue_of(int red, int green, int blue, int highest, double range) {
    if (highest == red) return (green - blue) / range;
    return highest == green ? 2 + (blue - red) / range : 4 + (red - green) / range;
}

}  // namespace

void turn_hue(Image& frame, double degrees) {
    for (std::size_t i = 0; i < frame.pixels.size(); i += 4) {
        std::uint8_t* const pixel = &frame.pixels[i];
        const auto [lowest, highest] = std::minmax({pixel[0], pixel[1], pixel[2]});
        if (lowest == highest) continue;
        const double range = highest - lowest;
        const double hue = hue_of(pixel[0], pixel[1], pixel[2], highest, range) + degrees / 60;
        for (int part = 0; part < 3; ++part) {
            // A primary is full within one sixth of its own hue, and gone beyond two.
            const double distance = std::abs(wrapped(hue - 2 * part + 3) - 3);
            const double share = std::clamp(2 - distance, 0.0, 1.0);
            pixel[part] = static_cast<std::uint8_t>(lowest + std::lround(share * range));
        }
    }
}

void lay_over(Image& frame, const std::array<std::uint8_t, 4>& background) {
    for (std::size_t i = 0; i < frame.pixels.size(); i += 4) {
        std::uint8_t* const pixel = &frame.pixels[i];
        const int left = 255 - pixel[3];
        for (std::size_t part = 0; part < 4; ++part)
            pixel[part] =
                static_cast<std::uint8_t>(std::min(pixel[part] + (background[part] * left + 127) / 255, 255));
    }
}

}  // namespace nebula
