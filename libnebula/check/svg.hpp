#pragma once

#include "libnebula/document/document_state.hpp"

namespace nebula {

// Nebula does not draw SVG, but can tell the usual reasons why a browser refuses one: it is cut off, lacks
// its namespace, or stands in a data URI of another type. A browser tells every other image from its bytes.
// Pointers are within the effect.
Diagnostics check_svg_textures(const DocumentState& document);

}  // namespace nebula
