#pragma once

#include "libnebula/sim/simulation.hpp"

namespace nebula {

// A line of a dump with Lempo's own fields, for the Lempo emitters alone: each in turn, in the order of its
// pool.
void write_lempo_dump_line(const Simulation& simulation, const std::function<void(std::string_view)>& write);

}  // namespace nebula
