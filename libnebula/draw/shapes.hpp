// Lempo's shapes, in the proportions of its 2D preview.
#pragma once

#include "libnebula/effect/lempo.hpp"
#include "nebula/image.hpp"

namespace nebula {

// White, with its shape in the alpha.
Image draw_shape(lempo::Shape shape);

// The side of that image, in radii of the particle.
double side_of_shape(lempo::Shape shape);

}  // namespace nebula
