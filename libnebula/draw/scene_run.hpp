#pragma once

#include "libnebula/draw/scene.hpp"

namespace nebula {

// A simulation that is run in order to be drawn. It remembers what of its past shows in the scene's look.
class SceneRun {
public:
    // The scene and its effect must outlive it.
    SceneRun(const Scene& scene, const EffectSpec& effect, const SystemOptions& system,
             DrawingOptions drawing);

    void run_to(std::uint64_t step);
    void add_sprites(DrawList& sprites) const;
    Diagnostics warnings() const { return simulation_.warnings(); }

private:
    DrawingOptions for_look(DrawingOptions drawing);

    const Scene& scene_;
    std::vector<FirstBirth> first_births_;
    Simulation simulation_;
};

}  // namespace nebula
