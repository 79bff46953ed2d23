#include "libnebula/inspect/close_up.hpp"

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

    void widen(LitRange& across, LitRange& down) const {
        widen_to(columns_, across);
        widen_to(rows_, down);
    }

private:
    static void widen_to(const std::vector<double>& lines, LitRange& range) {
        constexpr double kLeftOutAtEachEnd = 0.04;
        const double total = std::accumulate(lines.begin(), lines.end(), 0.0);
        const auto count = static_cast<double>(lines.size());
        double passed = 0;
        for (std::size_t i = 0; i < lines.size() && passed < (1 - kLeftOutAtEachEnd) * total; ++i) {
            passed += lines[i];
            if (passed <= kLeftOutAtEachEnd * total) continue;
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

}  // namespace

std::optional<Camera> find_close_up(const Camera& wide, std::span<const Image> before,
                                    std::span<const Image> after) {
    constexpr double kRoomAround = 1.3, kLeastGain = 0.7;
    LitRange across, down;
    for (const LightProfile& profile : light_profiles(before, after)) profile.widen(across, down);
    const double share = kRoomAround * std::max(across.to - across.from, down.to - down.from);
    if (share <= 0 || share > kLeastGain) return std::nullopt;

    // The eye stays where it is, and turns and zooms, so that near and far sprites keep their places.
    const ViewAxes axes(wide.eye - wide.target);
    const double distance = dot(wide.eye - wide.target, axes.back);
    const double height = wide.ortho_height.value_or(2 * distance * tan_of_half(wide.fov));
    const double width = height * before.front().width / before.front().height;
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

}  // namespace nebula
