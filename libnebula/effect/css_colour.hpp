#pragma once

#include <optional>
#include <string_view>

#include "libnebula/effect/material.hpp"

namespace nebula {

// The CSS colours that three reads: #rgb, #rrggbb, rgb(), hsl() and names. The result is still in sRGB.
std::optional<Rgb> parse_css_colour(std::string_view text);

}  // namespace nebula
