// Each fills in the node's program and death modules, and returns its driver.
#pragma once

#include "libnebula/sim/emitter.hpp"

namespace nebula {

std::unique_ptr<Driver> compile_modules(Node& node, const Seat& seat);
std::unique_ptr<Driver> compile_lempo(Node& node, const Seat& seat);

}  // namespace nebula
