#pragma once

#include "libnebula/kinds/modules/spec.hpp"

namespace nebula::modules {

// It has no spawn modules: each birth brings those of its own spawner.
Program compile_program(const ModulesEmitter& emitter, double dt);

}  // namespace nebula::modules
