#pragma once

#include "libnebula/effect/modules.hpp"
#include "libnebula/sim/emitter.hpp"

namespace nebula {

// The corners of an atlas frame: uv_min, then uv_max.
std::array<float, 4> frame_corners(const modules::Atlas& atlas, double index);

// The channel of a colour as an instance has it.
std::uint8_t colour_byte(double unit);

// Replaces the contents of `instances` with the particles of a modules emitter.
void pack_instances(const Emitter& emitter, std::vector<Instance>& instances);

}  // namespace nebula
