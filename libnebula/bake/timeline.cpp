#include "libnebula/bake/timeline.hpp"

#include <algorithm>
#include <utility>

#include "libnebula/bake/wakes.hpp"
#include "libnebula/draw/strip_painter.hpp"

namespace nebula {

Simulation Playback::start() const {
    SystemOptions system = subject.system;
    system.planned_steps = std::min(timeline_.steps.back(), timeline_.births.length());
    return start_run(subject.effect, system, subject.scene.look());
}

std::vector<Simulation> Playback::first_frames() {
    if (!snapshots_.empty()) return {snapshots_.begin(), snapshots_.end()};
    std::vector<Simulation> layers;
    layers.reserve(timeline_.layers);
    for (std::uint64_t step = timeline_.steps.front(); layers.size() < timeline_.layers;
         step += timeline_.period) {
        const bool can_go_on = !layers.empty() && layers.back().is_self_contained();
        layers.push_back(can_go_on ? layers.back() : start());
        timeline_.births.run_to(layers.back(), step);
    }
    if (layers.back().is_self_contained()) snapshots_ = std::vector<Simulation>(layers.begin(), layers.end());
    return layers;
}

Diagnostics Playback::play(const std::function<void(DrawItems)>& visit) {
    std::vector<Simulation> layers = first_frames();
    for (std::uint64_t step : timeline_.steps) {
        DrawItems items;
        paint_wakes(subject, step, items);
        for (Simulation& layer : layers) {
            timeline_.births.run_to(layer, step);
            paint_particles(subject, layer, items);
            step += timeline_.period;
        }
        if (layers.size() > 1) join_ribbons(items);
        visit(std::move(items));
    }
    for (Playback* follower : followers_) follower->play(visit);
    return layers.back().warnings();
}

}  // namespace nebula
