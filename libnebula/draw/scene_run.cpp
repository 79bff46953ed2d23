#include "libnebula/draw/scene_run.hpp"

namespace nebula {

SceneRun::SceneRun(const Scene& scene, const EffectSpec& effect, const SystemOptions& system,
                   DrawingOptions drawing)
    : scene_(scene), simulation_(effect, system, for_look(std::move(drawing))) {}

DrawingOptions SceneRun::for_look(DrawingOptions drawing) {
    if (scene_.points() == nullptr) return drawing;
    drawing.shares_sprite_pool = true;
    drawing.on_births = [this, also = std::move(drawing.on_births)](const Emitter& emitter,
                                                                    std::size_t first) {
        if (emitter.node.total_spawned == emitter.particles.size() - first)
            first_births_.push_back({&emitter.node.spec, simulation_.steps()});
        if (also) also(emitter, first);
    };
    return drawing;
}

void SceneRun::run_to(std::uint64_t step) {
    while (simulation_.steps() < step) simulation_.step();
}

void SceneRun::add_sprites(DrawList& sprites) const {
    scene_.add_sprites(simulation_, sprites);
    if (const PointPainter* points = scene_.points()) points->paint(simulation_, first_births_, sprites);
}

}  // namespace nebula
