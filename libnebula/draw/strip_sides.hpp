// Turns a strip towards the camera, as three-nebula's RibbonRenderer does.
#pragma once

#include <algorithm>
#include <span>

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"
#include "libnebula/sim/bounds.hpp"

namespace nebula {

// Calls `visit` with each cross-section, and the way from its middle to its left end. Its direction comes
// from those within `reach` of it. `towards_eye` gives that direction from a point.
template <typename TowardsEye, typename Visit>
void for_each_side(std::span<const CrossSection> strip, std::size_t reach, const TowardsEye& towards_eye,
                   const Visit& visit) {
    Vec3 side{1, 0, 0};
    for (std::size_t i = 0; i < strip.size(); ++i) {
        const CrossSection& section = strip[i];
        const Vec3 tangent =
            strip[std::min(i + reach, strip.size() - 1)].position - strip[i - std::min(i, reach)].position;
        // Seen end on, it keeps the side that it had. It never swaps sides, which would twist it.
        if (const Vec3 across = cross(tangent, towards_eye(section.position)); dot(across, across) >= 1e-12)
            side = normalized(across) * (i > 0 && dot(across, side) < 0 ? -1 : 1);
        visit(section, side * (section.width / 2));
    }
}

// three sorts a mesh by the middle of its bounds.
inline double sort_key_of(std::span<const CrossSection> strip, const View& view) {
    Bounds bounds;
    for (const CrossSection& section : strip) bounds.include({section.position, section.position});
    return view.sort_key(bounds.least * 0.5 + bounds.most * 0.5);
}

}  // namespace nebula
