// Emitters of the kind "lempo", as Lempo's browser engine runs them.
#pragma once

#include "libnebula/kinds/kind.hpp"

namespace nebula::lempo {

const Kind& kind();

}  // namespace nebula::lempo
