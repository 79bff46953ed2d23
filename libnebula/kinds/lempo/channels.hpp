// The channels of a Lempo emitter that a record does not name. Its `frame` is the id of the shape that shows.
#pragma once

#include "libnebula/core/exact_math.hpp"
#include "libnebula/sim/channels.hpp"

namespace nebula::lempo {

inline constexpr Channel kDirection = own_channel<0>();  // three axes
inline constexpr Channel kGathered = own_channel<3>();   // three axes: the velocity that forces have added
inline constexpr Channel kSizeRatio = own_channel<6>();
inline constexpr Channel kSpeedRatio = own_channel<7>();
// Its place in Lempo's pool, where the last particle fills each gap. Lempo draws in that order.
inline constexpr Channel kSlot = own_channel<8>();

// Lempo stores 32-bit floats.
inline Vec3 stored(Vec3 value) {
    return {exact::to_float(value.x), exact::to_float(value.y), exact::to_float(value.z)};
}

}  // namespace nebula::lempo
