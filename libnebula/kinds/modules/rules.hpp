#pragma once

#include "libnebula/kinds/parts.hpp"

namespace nebula::modules {

// Numbers that do not mean what they say, and update modules whose whole result a later one replaces.
void check_values(const Part& part, Diagnostics& found);

}  // namespace nebula::modules
