#include "libnebula/bake/drawing_cost.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libnebula/bake/framing.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/draw/footprint.hpp"

namespace nebula {
namespace {

constexpr double kPixelsPerParticleStep = 4;

// How much of a span lies within the picture.
double within(double middle, double length, double side) {
    return std::min(middle + length / 2, side) - std::max(middle - length / 2, 0.0);
}

}  // namespace

std::uint64_t cost_of_drawing(const DrawItems& items, const Camera& camera, Size size) {
    const View view(camera, size);
    double pixels = 0;
    items.for_each([&](const auto& item) {
        const View::Point centre = view.project(item.position);
        const double side = std::abs(side_in_view(item, view, centre));
        const double width = within(centre.x, side, size.width), height = within(centre.y, side, size.height);
        if (view.is_within_depth(centre.depth) && width > 0 && height > 0) pixels += width * height;
    });
    return static_cast<std::uint64_t>(pixels / kPixelsPerParticleStep);
}

std::uint64_t cost_of_drawing(Playback& playback, const Camera& camera, Size size) {
    std::uint64_t cost = 0;
    playback.play([&](const DrawItems& items) { cost += cost_of_drawing(items, camera, size); });
    return cost;
}

Timing thinned(Timing timing, std::uint64_t stride) {
    std::vector<std::uint64_t>& steps = timing.timeline.steps;
    const std::size_t all = steps.size();
    const auto kept = static_cast<std::size_t>(std::max<std::uint64_t>(all / stride, 1));
    for (std::size_t i = 0; i < kept; ++i) steps[i] = steps[(2 * i + 1) * all / (2 * kept)];
    steps.resize(kept);
    timing.fps *= static_cast<double>(kept) / static_cast<double>(all);
    return timing;
}

// The middle frame speaks for all, since a one-shot's first is empty. It is judged at the usual size and from
// an automatic camera: a larger picture or a closer view is the user's own choice.
Timing affordable_loop(const Subject& subject, Timing timing, Diagnostics& found) {
    constexpr Size kUsualSize{256, 256};
    constexpr std::uint64_t kMostWork = 2 * kMostDrawingWork;
    const std::size_t frames = timing.timeline.steps.size();
    const Timeline middle = thinned(timing, frames).timeline;
    std::uint64_t cost = 0;
    Playback(subject, middle).play([&](const DrawItems& items) {
        const auto camera = enclose({&items, 1}, subject.scene.lens({}, kUsualSize), kUsualSize, kFront);
        if (camera) cost = cost_of_drawing(items, *camera, kUsualSize) * frames;
    });
    if (cost <= kMostWork) return timing;

    timing = thinned(std::move(timing), cost / kMostWork + 1);
    Diagnostic warning = diagnose(
        codes::kLimitExceeded,
        fmt::format("its sprites cover the frame so many times over that the loop has only {}, for {}",
                    counted(timing.timeline.steps.size(), "frame"), frames),
        fmt::format("give {} or {} to have them all, however long they take", option_name("frames"),
                    option_name("fps")));
    warning.severity = Severity::warning;
    found.push_back(std::move(warning));
    return timing;
}

}  // namespace nebula
