#include "libnebula/bake/timeline.hpp"

#include "libnebula/draw/scene_run.hpp"
#include "libnebula/draw/strip_painter.hpp"

namespace nebula {

Diagnostics play(const Subject& subject, const Timeline& timeline,
                 const std::function<void(DrawList)>& visit) {
    SystemOptions system = subject.system;
    system.planned_steps =
        std::min(timeline.steps.back(), timeline.drawing.last_birth_step - timeline.drawing.first_birth_step);
    std::deque<SceneRun> layers;
    while (layers.size() < timeline.layers)
        layers.emplace_back(subject.scene, subject.effect, system, timeline.drawing);
    for (std::uint64_t step : timeline.steps) {
        DrawList sprites;
        for (SceneRun& layer : layers) {
            layer.run_to(step);
            layer.add_sprites(sprites);
            step += timeline.period;
        }
        if (layers.size() > 1) join_ribbons(sprites);
        visit(std::move(sprites));
    }
    return layers.back().warnings();
}

}  // namespace nebula
