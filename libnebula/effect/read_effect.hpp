#pragma once

#include "libnebula/document/document_state.hpp"
#include "libnebula/effect/effect_spec.hpp"
#include "nebula/modules.hpp"

namespace nebula {

// Throws with everything that is of the wrong type, or that would make three-nebula throw or hang. Pointers
// are within the effect.
EffectSpec read_effect(const DocumentState& document, const ModuleRegistry& registry = {});

}  // namespace nebula
