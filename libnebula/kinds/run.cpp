#include "libnebula/kinds/run.hpp"

#include <algorithm>
#include <utility>

#include "libnebula/draw/trails.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula {

void check_plan(const EffectSpec& effect, const SystemOptions& options) {
    const RunPlan plan{options.dt, static_cast<double>(options.planned_steps) * options.dt, options.limits};
    Diagnostics found;
    for (const EmitterModel* emitter : effect.top_level) emitter->check_plan(plan, found);
    if (!found.empty()) throw Error(std::move(found));
}

Simulation start_run(const EffectSpec& effect, const SystemOptions& options, std::optional<Look> look,
                     std::vector<Cloned<Tracker>> trackers) {
    if (look) trackers.emplace_back(Trails(options.dt, options.limits));
    Simulation simulation(options, std::move(trackers));
    check_plan(effect, options);
    std::int64_t top_level = 0;
    for (const auto& emitter : effect.emitters) {
        const std::uint32_t seed = emitter->depth == 0 ? emitter_seed(options.seed, top_level++) : 0;
        emitter->start({simulation, seed, look, options.offload});
    }
    return simulation;
}

std::unique_ptr<const Scene> make_scene(const EffectSpec& effect, const AssetUses& assets,
                                        const Limits& limits, Look look) {
    const auto is_flat = [](const EmitterModel* emitter) { return emitter->is_flat; };
    const std::vector<const EmitterModel*>& top = effect.top_level;
    auto scene = std::make_unique<Scene>(assets, limits, look,
                                         !top.empty() && std::all_of(top.begin(), top.end(), is_flat));
    for (const auto& emitter : effect.emitters) {
        scene->add_emitter(*emitter);
        if (emitter->draws_sprites) emitter->add_sprites(*scene);
    }
    return scene;
}

}  // namespace nebula
