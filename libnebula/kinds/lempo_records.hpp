// Dumps with Lempo's own fields, which only its emitters have.
#pragma once

#include "libnebula/kinds/effect_spec.hpp"
#include "nebula/output.hpp"

namespace nebula {

bool has_lempo_records(const EffectSpec& effect);

// A line of such a dump: each Lempo emitter in turn, in the order of its pool.
void write_lempo_dump_line(const EffectSpec& effect, const Simulation& simulation, const ByteSink& write);

}  // namespace nebula
