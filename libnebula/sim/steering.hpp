// What a game changes in a running effect.
#pragma once

#include <cstdint>

#include "libnebula/sim/emitter.hpp"
#include "nebula/camera.hpp"

namespace nebula {

// As the functions of System describe them. The defaults change nothing, not even a rounding.
struct Steering {
    Placement placement{};
    double rate = 1;
    std::uint64_t particle_budget = UINT64_MAX;
    bool is_stopped = false;
};

// Moves and turns an emitter's particles from `first` on, which have just been set up.
void place_newborns(const Placement& placement, Channel heading, Emitter& emitter, std::size_t first);

// `share` runs from 0 to 1. It turns the short way round.
Placement between(const Placement& from, const Placement& to, double share);

// Throws usage for numbers that are not finite, and for a rotation of length 0. The result's has length 1.
Placement checked(Placement placement);

}  // namespace nebula
