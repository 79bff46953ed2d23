// The values that a modules emitter's particles are born with.
#pragma once

#include "libnebula/effect/modules.hpp"
#include "libnebula/sim/program.hpp"

namespace nebula::modules {

// Whether nothing in a step reads colours and scales, or depends on when they are worked out.
bool can_defer_looks(const ModulesSpec& emitter);

bool has_custom_module(const ModulesSpec& emitter);

// Stores each channel in which the emitter's particles can differ.
void declare_channels(const ModulesSpec& emitter, Layout& layout);

// For a spawner that feeds `emitter`.
SpawnModule set_up_newborns(const Newborn& newborn, const ModulesSpec& emitter);

// The first `size` particles of a batch, as a registered module sees them.
Particles view_of(const Batch& batch, std::size_t size);

}  // namespace nebula::modules
