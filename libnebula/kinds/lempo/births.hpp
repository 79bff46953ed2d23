#pragma once

#include "libnebula/kinds/lempo/spec.hpp"
#include "libnebula/sim/channels.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula::lempo {

// All of an emitter's particles draw from one stream, each in its turn.
void set_up_newborns(const LempoEmitter& emitter, Random& random, const Batch& batch);

}  // namespace nebula::lempo
