// What shows of a thing, told without drawing it.
#pragma once

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// In levels out of 255. A change of under half a level rounds away.
inline constexpr float kFaintest = 0.5F;
inline constexpr float kPlainToSee = 8;

// How far a sprite shows from its centre along the picture's axes, in sprite widths.
double half_extent(const Sprite& sprite, float levels);
double half_extent(const Point& point, float levels);
double half_extent(const CrossSection& section, float levels);

// The largest pixel, in world units, at which a sprite is sure to be seen. With larger ones it may fall
// between their centres, or be averaged away.
double largest_pixel_showing(const Sprite& sprite);
double largest_pixel_showing(const Point& point);
double largest_pixel_showing(const CrossSection& section);

// A rough measure, for comparing the things of one effect: the area, times the opacity and the brightness.
double light_of(const Sprite& sprite);
double light_of(const Point& point);
double light_of(const CrossSection& section);
// Of those that are plain to see.
double light_of(const DrawItems& items);

// Whether anything that is plain to see lies partly or wholly outside the view.
bool is_clipped(const DrawItems& items, const View& view);

}  // namespace nebula
