// Particles as the public Instance, which is laid out for an instanced draw.
#pragma once

#include <array>
#include <cstdint>

#include "libnebula/kinds/modules/spec.hpp"

namespace nebula::modules {

// The corners of a frame: uv_min, then uv_max.
std::array<float, 4> frame_corners(const FrameSheet& sheet, double index);

// The channel of a colour as an instance has it.
std::uint8_t colour_byte(double unit);

Instance to_instance(const ModulesEmitter& emitter, const Batch& batch, std::size_t i);

}  // namespace nebula::modules
