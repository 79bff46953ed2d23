// Lempo's browser engine, with its roundings. A pool holds at most 4,000 particles, so plain loops will do.
#pragma once

#include "libnebula/kinds/lempo/spec.hpp"

namespace nebula::lempo {

// Ages and moves the particles.
void advance(const LempoEmitter& emitter, double dt, const Batch& batch);

// Fills in the colour, alpha, radius and shape that go with each age.
void work_out_appearance(const Lifecycle& lifecycle, const Batch& batch);

}  // namespace nebula::lempo
