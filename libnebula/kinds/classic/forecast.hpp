// What can be told of a run without making it.
#pragma once

#include "libnebula/kinds/classic/spec.hpp"

namespace nebula::classic {

// The range of a particle's life, ignoring zones that kill.
Span particle_life(const ClassicEmitter& spec);
// Every particle lives at least this long, unless its emitter is killed.
double sure_life(const ClassicEmitter& spec);
// For how long an emitter goes on emitting, if nothing stops it.
double emission_seconds(const ClassicEmitter& spec);
// No instance ever has more particles than this. It may be infinite.
double most_particles(const ClassicEmitter& spec, double dt);

// Call this once the children are read.
Forecast forecast_of(const ClassicEmitter& spec);

Diagnostic child_ends_early(const ClassicEmitter& child);

}  // namespace nebula::classic
