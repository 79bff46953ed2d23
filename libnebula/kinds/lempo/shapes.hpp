// Lempo's shapes, in the proportions of its 2D preview.
#pragma once

#include "libnebula/kinds/lempo/spec.hpp"
#include "nebula/image.hpp"

namespace nebula::lempo {

// White, with its shape in the alpha.
Image draw_shape(Shape shape);

// The side of that image, in radii of the particle.
double side_of_shape(Shape shape);

}  // namespace nebula::lempo
