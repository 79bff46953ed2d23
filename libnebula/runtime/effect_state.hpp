#pragma once

#include <map>
#include <mutex>

#include "libnebula/draw/scene.hpp"
#include "libnebula/effect/effect_spec.hpp"
#include "nebula/effect.hpp"

namespace nebula {

struct EffectState {
    Document document;
    EffectSpec spec;
    mutable std::mutex scenes_mutex;
    mutable std::map<Look, Scene> scenes;
};

const EffectState& state_of(const Effect& effect);

// Made at the first call, and kept with the effect. What it throws points within the effect.
const Scene& scene_of(const Effect& effect, Look look);

}  // namespace nebula
