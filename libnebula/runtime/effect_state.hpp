// What the library sees of an Effect.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "libnebula/kinds/effect_spec.hpp"
#include "nebula/effect.hpp"

namespace nebula {

struct EffectState {
    // Reads the document, and throws as the constructor of Effect does.
    EffectState(Document from, ModuleRegistry own_modules, Kinds known_kinds, const Browser& browser);

    Document document;
    ModuleRegistry modules;
    Kinds kinds;
    EffectSpec spec;
    mutable std::mutex scenes_mutex;
    mutable std::map<Look, std::unique_ptr<const Scene>> scenes;
    mutable std::unique_ptr<const Scene> scene_without_pixels;
    mutable std::mutex readings_mutex;
    mutable std::map<Browser, Effect> other_readings;
};

Effect effect_of(std::shared_ptr<const EffectState> state);
const EffectState& state_of(const Effect& effect);

// The public constructor, for any list of kinds.
Effect make_effect(const Document& document, const EffectOptions& options, Kinds kinds);

// The effect itself, unless the target names a release that it was not read for. The document is then read
// again at the first call, and the result is kept with the effect. What it throws is placed in the source.
const Effect& effect_for(const Effect& effect, const Target& target);

// Made at the first call, and kept with the effect. What it throws points within the effect.
const Scene& scene_of(const Effect& effect, Look look);
// The same for Look::sprite, with no asset decoded.
const Scene& scene_without_pixels(const Effect& effect);

}  // namespace nebula
