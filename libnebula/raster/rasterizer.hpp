// Draws what three-nebula's renderers draw, with the same pixels on every machine.
#pragma once

#include <functional>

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

using RowVisitor = std::function<void(std::uint32_t y, const Image& row)>;

// Draws one in every `spacing` rows of the same picture, from the top, and passes over those that nothing
// touches. The canvas must not be supersampled.
void rasterize_rows(const DrawItems& items, const Camera& camera, const Canvas& canvas, std::uint32_t spacing,
                    const RowVisitor& visit);

}  // namespace nebula
