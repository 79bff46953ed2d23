#pragma once

#include "libnebula/effect/lempo.hpp"
#include "libnebula/sim/channels.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula::lempo {

// All of an emitter's particles draw from one stream, each in its turn.
void set_up_newborns(const LempoSpec& emitter, Vec3 origin, Random& random, const Batch& batch);

}  // namespace nebula::lempo
