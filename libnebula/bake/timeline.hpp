// Which steps the frames show, and the sprites in each.
#pragma once

#include <functional>

#include "libnebula/draw/scene.hpp"

namespace nebula {

// What every bake works from.
struct Subject {
    const EffectSpec& effect;
    const Scene& scene;
    SystemOptions system;
};

struct Timeline {
    std::vector<std::uint64_t> steps;  // one for each frame, never falling
    // A loop draws each frame from several moments, a period apart, so that what outlives the last frame
    // goes on in the first.
    std::uint64_t period = 0;
    std::size_t layers = 1;
    DrawingOptions drawing{.follows_sprites = true};
};

// Simulates afresh, and gives each frame's sprites in turn. Returns the run's warnings.
Diagnostics play(const Subject& subject, const Timeline& timeline,
                 const std::function<void(DrawList)>& visit);

}  // namespace nebula
