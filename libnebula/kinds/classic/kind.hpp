// three-nebula's own emitters.
#pragma once

#include "libnebula/kinds/kind.hpp"

namespace nebula::classic {

const Kind& kind();

}  // namespace nebula::classic
