// Changes to a frame that has been drawn, with its colours premultiplied.
#pragma once

#include <array>
#include <cstdint>

#include "nebula/image.hpp"

namespace nebula {

// As in HSV, so each pixel keeps its highest and its lowest level, and with them its straight alpha.
void turn_hue(Image& frame, double degrees);

void lay_over(Image& frame, const std::array<std::uint8_t, 4>& background);

}  // namespace nebula
