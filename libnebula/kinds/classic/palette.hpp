// The colours of a Color behaviour, by three-nebula's own parser, which is not CSS.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "libnebula/effect/fields.hpp"

namespace nebula::classic {

// One of these colours; any colour when it is empty.
using Palette = std::vector<Rgb>;

// Returns nothing for text, such as "red", that a Color behaviour cannot read and takes for black.
std::optional<Rgb> parse_browser_colour(std::string_view text);

Palette read_palette(const Fields& fields, std::string_view name);

}  // namespace nebula::classic
