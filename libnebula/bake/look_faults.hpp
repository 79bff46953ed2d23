#pragma once

#include "libnebula/bake/timeline.hpp"

namespace nebula {

// Runs the effect for a while, and warns of each fault of the browser's renderer that the look copies and
// that the run meets. A look that copies none costs nothing.
Diagnostics find_look_faults(const Subject& subject);

}  // namespace nebula
