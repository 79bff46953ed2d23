#pragma once

#include "libnebula/sim/emitter.hpp"
#include "nebula/modules.hpp"

namespace nebula {

// Replaces the contents of `instances` with the particles of a modules emitter.
void pack_instances(const Emitter& emitter, std::vector<Instance>& instances);

}  // namespace nebula
