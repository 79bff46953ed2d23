// A small animation of an effect, in memory.
#pragma once

#include "libnebula/bake/timeline.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// Both are WebP files, drawn on black.
struct Preview {
    std::string animation;
    std::string still;  // the brightest frame
};

// Framed, timed and looped as a flipbook is. Returns nothing when nothing is visible.
std::optional<Preview> bake_preview(const Subject& subject, Size size);

}  // namespace nebula
