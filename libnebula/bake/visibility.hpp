// What shows of a sprite, told without drawing it.
#pragma once

#include "libnebula/draw/draw_list.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// In levels out of 255. A change of under half a level rounds away.
inline constexpr float kFaintest = 0.5F;
inline constexpr float kPlainToSee = 8;

// How far a sprite shows from its centre along the picture's axes, in sprite widths.
double half_extent(const Sprite& sprite, float levels);

// The largest pixel, in world units, at which a sprite is sure to be seen. With larger ones it may fall
// between their centres, or be averaged away.
double largest_pixel_showing(const Sprite& sprite);

// Whether a sprite that is plain to see lies partly or wholly outside the view.
bool is_clipped(const DrawList& sprites, const View& view);

}  // namespace nebula
