// What can be told of a run without making it.
#pragma once

#include "libnebula/effect/effect_spec.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// Whether an emission has any particles.
bool has_births(const EmitterSpec& spec);

// The most seconds between two emissions.
double longest_gap(const EmitterSpec& spec);

// The range of a particle's life, ignoring zones that kill.
Span particle_life(const EmitterSpec& spec);

// Every particle lives at least this long, unless its emitter is killed.
double sure_life(const EmitterSpec& spec);

// For how long an emitter goes on emitting, if nothing stops it.
double emission_seconds(const EmitterSpec& spec);

// No instance ever has more particles than this. It may be infinite.
double most_particles(const EmitterSpec& spec, double dt);

// For how long after its birth a particle, or one that comes of it, can be alive. It may be infinite.
double lineage_seconds(const EmitterSpec& spec);

// True only when that is certain.
bool never_ends(const EffectSpec& effect);

// Throws for what is sure to happen: a child that freezes the browser, or more particles than the limit
// within `seconds`. What depends on chance is refused at the step where it happens.
void check_run(const EffectSpec& effect, double dt, double seconds, const Limits& limits);

Diagnostic child_ends_early(const EmitterSpec& child);

}  // namespace nebula
