#pragma once

#include "libnebula/effect/effect_spec.hpp"
#include "nebula/effect.hpp"

namespace nebula {

struct EffectState {
    Document document;
    EffectSpec spec;
};

const EffectState& state_of(const Effect& effect);

}  // namespace nebula
