// The channels of three-nebula's particles that a record does not name.
#pragma once

#include "libnebula/sim/channels.hpp"

namespace nebula::classic {

// The browser's sprite object, which is followed only for drawing.
inline constexpr Channel kSpriteObject = own_channel<0>();
// How much of a fade is left, from 1 to 0. It is valid within one step.
inline constexpr Channel kEnergy = own_channel<1>();

// The ends of the fades. Behaviours of one type share them, as in the browser.
inline constexpr Channel kAlphaFrom = own_channel<2>();
inline constexpr Channel kAlphaTo = own_channel<3>();
inline constexpr Channel kScaleFrom = own_channel<4>();
inline constexpr Channel kScaleTo = own_channel<5>();
inline constexpr Channel kBaseRadius = own_channel<6>();

// Each of these is the first of three.
inline constexpr Channel kColourFrom = own_channel<7>();
inline constexpr Channel kColourTo = own_channel<10>();
inline constexpr Channel kRotationFrom = own_channel<13>();
inline constexpr Channel kRotationTo = own_channel<16>();
inline constexpr Channel kSpin = own_channel<19>();

}  // namespace nebula::classic
