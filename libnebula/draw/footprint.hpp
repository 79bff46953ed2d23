// How much of the picture one thing covers.
#pragma once

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// The side in pixels, for a thing whose centre is seen at `centre`.
double side_in_view(const Sprite& sprite, const View& view, const View::Point& centre);
double side_in_view(const Point& point, const View& view, const View::Point& centre);
double side_in_view(const CrossSection& section, const View& view, const View::Point& centre);

// How far from its centre, in sides, a thing can change a pixel by `levels` out of 255.
float visible_reach(const Sprite& sprite, const Blend& blend, const TextureLevel& level, float levels);
float visible_reach(const Point& point, const TextureLevel& level, float levels);

}  // namespace nebula
