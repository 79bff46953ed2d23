#pragma once

#include "nebula/image.hpp"

namespace nebula {

enum class AlphaKind {
    opaque,         // as drawn on the background, or on black when there is none
    straight,       // what PNG viewers and most engines expect
    premultiplied,  // exact for any mix of added light and painted layers
};

// Takes a frame as the rasterizer gives it.
Image with_alpha(Image frame, AlphaKind kind);

}  // namespace nebula
