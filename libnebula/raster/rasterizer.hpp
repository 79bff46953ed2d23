// Draws what three-nebula's renderers draw, with the same pixels on every machine.
#pragma once

#include "libnebula/core/parallel.hpp"
#include "libnebula/draw/draw_list.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

struct Canvas {
    Size size;
    std::optional<Rgb> background;  // in sRGB; none is transparent
    std::uint32_t supersample = 1;  // samples along each side of a pixel
};

// With no background, the colours are those drawn on black and the alpha is how much of a background they
// hide. That is premultiplied alpha, in which added light has colour and no alpha.
Image rasterize(const DrawList& sprites, const Camera& camera, const Canvas& canvas, Threads& threads);

// The sprite's side in pixels.
double side_in_view(const Sprite& sprite, const View& view, const View::Point& centre);

}  // namespace nebula
