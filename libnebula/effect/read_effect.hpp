#pragma once

#include "libnebula/core/json.hpp"
#include "libnebula/effect/effect.hpp"

namespace nebula {

// Takes an effect at the current version. Throws with everything that is of the wrong type, or that would
// make three-nebula throw or hang. Pointers are within the effect.
Effect read_effect(const Json& json);

}  // namespace nebula
