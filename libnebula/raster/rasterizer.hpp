// Draws what three-nebula's renderers draw, with the same pixels on every machine.
#pragma once

#include "libnebula/core/parallel.hpp"
#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

struct Canvas {
    Size size;
    std::optional<Rgb> background;  // in sRGB; none is transparent
    std::uint32_t supersample = 1;  // samples along each side of a pixel
};

// What nebula/draw.hpp describes, with the camera as it is given and nothing checked.
Image rasterize(const DrawItems& items, const Camera& camera, const Canvas& canvas, Threads& threads);

}  // namespace nebula
