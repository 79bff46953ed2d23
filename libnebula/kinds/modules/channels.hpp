// The channels of a modules emitter. Every value is that of a 32-bit float, and colours are whole 255ths, as
// in ExoJS.
#pragma once

#include <array>

#include "libnebula/sim/channels.hpp"

namespace nebula::modules {

// A record shows the two scales in these fields.
inline constexpr Channel kScaleX = Channel::scale;
inline constexpr Channel kScaleY = Channel::radius;

inline constexpr Channel kDegrees = own_channel<0>();
inline constexpr Channel kSpin = own_channel<1>();
inline constexpr Channel kAgeBefore = own_channel<2>();  // valid within one step

// Colour and scale are worked out only when they are asked for, if nothing in a step reads them. They then
// start from the values at birth, which are kept apart.
struct AppearanceChannel {
    Channel shown, at_birth;

    // The one that spawn modules fill in.
    Channel for_newborns(bool is_deferred) const { return is_deferred ? at_birth : shown; }
};
inline constexpr std::array<AppearanceChannel, 4> kTint{{{Channel::r, own_channel<3>()},
                                                         {Channel::g, own_channel<4>()},
                                                         {Channel::b, own_channel<5>()},
                                                         {Channel::alpha, own_channel<6>()}}};
inline constexpr AppearanceChannel kWidth{kScaleX, own_channel<7>()};
inline constexpr AppearanceChannel kHeight{kScaleY, own_channel<8>()};
inline constexpr std::array kAppearance{kTint[0], kTint[1], kTint[2], kTint[3], kWidth, kHeight};

}  // namespace nebula::modules
