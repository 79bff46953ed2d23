// The channels of a modules emitter that a record does not name. Its `scale` and `radius` are the scales
// along x and y. Every value is that of a 32-bit float, and colours are whole 255ths, as in ExoJS.
#pragma once

#include "libnebula/sim/channels.hpp"

namespace nebula::modules {

inline constexpr Channel kDegrees = Channel::rz_from;
inline constexpr Channel kSpin = Channel::spin_z;
inline constexpr Channel kAgeBefore = Channel::energy;  // valid within one step

// Looks are worked out only when they are asked for, if nothing in a step reads them. They then start from
// the values at birth, which are kept apart.
struct Look {
    Channel shown, at_birth;
};
inline constexpr std::array<Look, 6> kLooks{{{Channel::r, Channel::r_from},
                                             {Channel::g, Channel::g_from},
                                             {Channel::b, Channel::b_from},
                                             {Channel::alpha, Channel::alpha_from},
                                             {Channel::scale, Channel::scale_from},
                                             {Channel::radius, Channel::base_radius}}};

}  // namespace nebula::modules
