#include "libnebula/bake/timeline.hpp"

namespace nebula {

Diagnostics play(const Subject& subject, const Timeline& timeline,
                 const std::function<void(DrawList)>& visit) {
    SystemOptions system = subject.system;
    system.planned_steps =
        std::min(timeline.steps.back(), timeline.drawing.last_birth_step - timeline.drawing.first_birth_step);
    std::deque<Simulation> layers;
    while (layers.size() < timeline.layers) layers.emplace_back(subject.effect, system, timeline.drawing);
    for (std::uint64_t step : timeline.steps) {
        DrawList sprites;
        for (Simulation& layer : layers) {
            while (layer.steps() < step) layer.step();
            subject.scene.add_sprites(layer, sprites);
            step += timeline.period;
        }
        visit(std::move(sprites));
    }
    return layers.back().warnings();
}

}  // namespace nebula
