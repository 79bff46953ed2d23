// Cuts a strip into triangles.
#pragma once

#include <deque>

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/raster/triangle.hpp"

namespace nebula {

// In the order of drawing, which in three is those that face away first.
void add_triangles(const Strip& strip, std::span<const CrossSection> sections, const View& view,
                   std::deque<Triangle>& triangles);

}  // namespace nebula
