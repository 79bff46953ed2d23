// How a value goes from one end of a fade to the other over a particle's life.
#pragma once

#include "libnebula/effect/fields.hpp"
#include "libnebula/sim/channels.hpp"

namespace nebula::classic {

struct Easing {
    enum class Family { linear, quad, cubic, quart, sine, expo, circ, back };
    enum class Ends { in, out, in_out };

    Family family = Family::linear;
    Ends ends = Ends::in;
};

// A name that three-nebula does not know is linear.
Easing read_easing(const Fields& behaviour);

// energy = max(1 - easing(age / life), 0)
void energize(const Batch& batch, Easing easing);
// out = to + (from - to) * energy, or 0 where that is below `least`.
void fade(const Batch& batch, Channel from, Channel to, Channel out, double least);
// The same for three channels each, with no least value.
void fade_vector(const Batch& batch, Channel from, Channel to, Channel out);

}  // namespace nebula::classic
