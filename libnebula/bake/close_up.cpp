#include "libnebula/bake/close_up.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "libnebula/draw/view.hpp"

namespace nebula {
namespace {

// In shares of the picture's side, from the left or the top.
struct LitRange {
    double from = 1, to = 0;

    double middle() const { return (from + to) / 2; }
};

// How much light all frames have in each column and each row.
class LightProfile {
public:
    explicit LightProfile(const Image& frame) : columns_(frame.width), rows_(frame.height) {}

    void add(std::size_t pixel, int light) {
        columns_[pixel % columns_.size()] += light;
        rows_[pixel / columns_.size()] += light;
    }

    // Widens the ranges to hold all the light but the share `left_out` at each end.
    void widen(double left_out, LitRange& across, LitRange& down) const {
        widen_to(columns_, left_out, across);
        widen_to(rows_, left_out, down);
    }

private:
    static void widen_to(const std::vector<double>& lines, double left_out, LitRange& range) {
        const double total = std::accumulate(lines.begin(), lines.end(), 0.0);
        const auto count = static_cast<double>(lines.size());
        double passed = 0;
        for (std::size_t i = 0; i < lines.size() && passed < (1 - left_out) * total; ++i) {
            passed += lines[i];
            if (passed <= left_out * total) continue;
            range.from = std::min(range.from, static_cast<double>(i) / count);
            range.to = std::max(range.to, static_cast<double>(i + 1) / count);
        }
    }

    std::vector<double> columns_, rows_;
};

// Of the old side, the new side and their difference.
std::array<LightProfile, 3> light_profiles(std::span<const Image> before, std::span<const Image> after) {
    const LightProfile dark(before.front());
    std::array<LightProfile, 3> profiles = {dark, dark, dark};
    for (std::size_t frame = 0; frame < before.size(); ++frame) {
        for (std::size_t i = 0; i < before[frame].pixels.size(); i += 4) {
            const std::uint8_t* a = &before[frame].pixels[i];
            const std::uint8_t* b = &after[frame].pixels[i];
            if ((a[0] | a[1] | a[2] | b[0] | b[1] | b[2]) == 0) continue;
            profiles[0].add(i / 4, a[0] + a[1] + a[2]);
            profiles[1].add(i / 4, b[0] + b[1] + b[2]);
            profiles[2].add(i / 4, std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]));
        }
    }
    return profiles;
}

std::optional<Camera> zoom_to(LitRange across, LitRange down, const Camera& wide, const Image& frame) {
    constexpr double kRoomAround = 1.3, kLeastGain = 0.7;
    // A few lit pixels say too little of the effect's size to come closer than this.
    constexpr double kLeastShare = 1.0 / 16;
    const double lit_share = std::max(across.to - across.from, down.to - down.from);
    const double share = std::max(kRoomAround * lit_share, kLeastShare);
    if (lit_share <= 0 || share > kLeastGain) return std::nullopt;

    // The eye stays where it is, and turns and zooms, so that near and far sprites keep their places.
    const ViewAxes axes(wide.eye - wide.target);
    const double distance = dot(wide.eye - wide.target, axes.back);
    const double height = wide.ortho_height.value_or(2 * distance * tan_of_half(wide.fov));
    const double width = height * frame.width / frame.height;
    const Vec3 shift = axes.right * ((across.middle() - 0.5) * width) +
                       axes.up * ((down.middle() - 0.5) * (wide.is_y_down ? height : -height));
    Camera close = wide;
    close.target = wide.target + shift;
    if (wide.ortho_height) {
        close.eye = wide.eye + shift;
        close.ortho_height = share * height;
    } else {
        // For a narrow view the angle is its tangent, which every machine works out alike.
        close.fov = 360 / std::numbers::pi * share * tan_of_half(wide.fov);
    }
    return close;
}

}  // namespace

std::optional<Camera> find_close_up(const Camera& wide, std::span<const Image> before,
                                    std::span<const Image> after) {
    LitRange across, down;
    for (const LightProfile& profile : light_profiles(before, after)) profile.widen(0.04, across, down);
    return zoom_to(across, down, wide, before.front());
}

std::optional<Camera> find_close_up(const Camera& wide, const Image& picture) {
    LitRange across, down;
    light_profiles({&picture, 1}, {&picture, 1}).front().widen(0.01, across, down);
    return zoom_to(across, down, wide, picture);
}

}  // namespace nebula
