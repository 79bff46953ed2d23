#pragma once

#include "libnebula/document/document.hpp"
#include "libnebula/effect/effect.hpp"
#include "nebula/modules.hpp"

namespace nebula {

// Throws with everything that is of the wrong type, or that would make three-nebula throw or hang. Pointers
// are within the effect.
Effect read_effect(const Document& document, const ModuleRegistry& registry = {});

}  // namespace nebula
