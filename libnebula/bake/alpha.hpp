#pragma once

#include "nebula/bake.hpp"

namespace nebula {

// Takes a frame as the rasterizer gives it.
Image with_alpha(Image frame, AlphaKind kind);

}  // namespace nebula
