// Draws what three-nebula's renderers draw, with the same pixels on every machine.
#pragma once

#include "libnebula/core/parallel.hpp"
#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"
#include "nebula/draw.hpp"

namespace nebula {

// The public rasterize(), with the camera as it is given and the canvas unchecked.
Image rasterize(const DrawItems& items, const Camera& camera, const Canvas& canvas, Threads& threads);

}  // namespace nebula
