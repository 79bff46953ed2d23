#pragma once

#include <cstdint>

#include "libnebula/bake/timeline.hpp"

namespace nebula {

// The most times over that sprites cover a square view which just holds the effect, within so many steps.
// Clear texels count, as on a GPU.
double overdraw_of(const Subject& subject, std::uint64_t steps);

}  // namespace nebula
