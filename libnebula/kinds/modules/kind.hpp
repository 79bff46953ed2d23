// Emitters of the kind "modules": ExoJS 0.8's model, in pixels with y down.
#pragma once

#include "libnebula/kinds/kind.hpp"

namespace nebula::modules {

const Kind& kind();

}  // namespace nebula::modules
