#include "libnebula/inspect/frame_difference.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace nebula {
namespace {

constexpr int kRoundingLevels = 2;

class ColourMean {
public:
    void add(const std::uint8_t* pixel, int weight) {
        for (std::size_t i = 0; i < sums_.size(); ++i)
            sums_[i] += static_cast<std::uint64_t>(pixel[i] * weight);
    }

    Rgb over(std::uint64_t total_weight) const {
        const double full = 255 * static_cast<double>(std::max<std::uint64_t>(total_weight, 1));
        const auto part = [&](std::size_t i) { return static_cast<double>(sums_[i]) / full; };
        return {part(0), part(1), part(2)};
    }

private:
    std::array<std::uint64_t, 3> sums_{};
};

}  // namespace

FrameDifference measure_difference(const Image& before, const Image& after) {
    FrameDifference found;
    ColourMean old_mean, new_mean;
    for (std::size_t i = 0; i < before.pixels.size(); i += 4) {
        const std::uint8_t* a = &before.pixels[i];
        const std::uint8_t* b = &after.pixels[i];
        if ((a[0] | a[1] | a[2] | b[0] | b[1] | b[2]) == 0) continue;
        const int brightness = std::max({a[0], a[1], a[2], b[0], b[1], b[2]});
        ++found.lit_pixels;
        found.light += static_cast<std::uint64_t>(brightness);
        old_mean.add(a, brightness);
        new_mean.add(b, brightness);
        const int levels = std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
        if (levels <= kRoundingLevels) continue;
        ++found.changed_pixels;
        found.total_levels += static_cast<std::uint64_t>(levels);
        found.most_levels = std::max(found.most_levels, levels);
    }
    found.colour_before = old_mean.over(found.light);
    found.colour_after = new_mean.over(found.light);
    return found;
}

Image draw_difference(const Image& before, const Image& after, int most_levels) {
    Image difference = before;
    for (std::size_t i = 0; i < difference.pixels.size(); ++i) {
        const int levels = std::abs(before.pixels[i] - after.pixels[i]) * 255 / std::max(most_levels, 1);
        difference.pixels[i] = static_cast<std::uint8_t>(i % 4 == 3 ? 255 : std::min(levels, 255));
    }
    return difference;
}

}  // namespace nebula
