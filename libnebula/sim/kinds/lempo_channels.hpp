// The channels of a Lempo emitter that a record does not name. Its `frame` is the id of the shape that shows.
#pragma once

#include "libnebula/core/exact_math.hpp"
#include "libnebula/sim/channels.hpp"

namespace nebula::lempo {

inline constexpr Channel kDirection = Channel::rx_from;  // three axes
inline constexpr Channel kGathered = Channel::rx_to;     // three axes: the velocity that forces have added
inline constexpr Channel kSizeRatio = Channel::scale_from;
inline constexpr Channel kSpeedRatio = Channel::scale_to;
// Its place in Lempo's pool, where the last particle fills each gap. Lempo draws in that order.
inline constexpr Channel kSlot = Channel::sprite;

// Lempo stores 32-bit floats.
inline Vec3 stored(Vec3 value) {
    return {exact::to_float(value.x), exact::to_float(value.y), exact::to_float(value.z)};
}

}  // namespace nebula::lempo
