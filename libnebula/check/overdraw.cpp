#include "libnebula/check/overdraw.hpp"

#include <algorithm>

#include "libnebula/bake/framing.hpp"
#include "libnebula/draw/footprint.hpp"

namespace nebula {

double overdraw_of(const Subject& subject, std::uint64_t steps) {
    constexpr Size kView{256, 256};
    Timeline timeline;
    for (std::uint64_t step = 1; step <= steps; step += std::max<std::uint64_t>(steps / 60, 1))
        timeline.steps.push_back(step);
    Playback playback(subject, timeline);
    const std::optional<Camera> camera = frame_effect(playback, {}, kView);
    if (!camera) return 0;
    const View view(*camera, kView);
    const auto inside = [](double centre, double side, double size) {
        return std::max(std::min(centre + side / 2, size) - std::max(centre - side / 2, 0.0), 0.0);
    };
    double most = 0;
    playback.play([&](const DrawItems& items) {
        double area = 0;
        items.for_each([&](const auto& item) {
            const View::Point centre = view.project(item.position);
            const double side = view.is_within_depth(centre.depth) ? side_in_view(item, view, centre) : 0;
            area += side > 0 ? inside(centre.x, side, kView.width) * inside(centre.y, side, kView.height) : 0;
        });
        most = std::max(most, area / (kView.width * kView.height));
    });
    return most;
}

}  // namespace nebula
