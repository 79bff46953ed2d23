// What the library sees of an Effect.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "libnebula/kinds/effect_spec.hpp"
#include "nebula/effect.hpp"

namespace nebula {

struct EffectState {
    EffectState(Document from, EffectSpec emitters) : document(std::move(from)), spec(std::move(emitters)) {}

    Document document;
    EffectSpec spec;
    mutable std::mutex scenes_mutex;
    mutable std::map<Look, std::unique_ptr<const Scene>> scenes;
};

Effect effect_of(std::shared_ptr<const EffectState> state);
const EffectState& state_of(const Effect& effect);

// The public constructor, for any list of kinds.
Effect make_effect(const Document& document, const EffectOptions& options, Kinds kinds);

// Made at the first call, and kept with the effect. What it throws points within the effect.
const Scene& scene_of(const Effect& effect, Look look);

}  // namespace nebula
