#pragma once

#include <cstdint>
#include <vector>

namespace nebula {

// The browser's pool of sprite objects for one texture initializer. It is followed because it shows:
// sprites at equal depth are drawn in the order in which the objects were made, not that of birth.
struct SpritePool {
    // `made` counts the objects of all pools.
    double take(double& made) {
        if (returned.empty()) return made++;
        const double sprite = returned.back();
        returned.pop_back();
        return sprite;
    }

    std::vector<double> returned;
    // Sprites with neither Alpha nor Color share one material, and so the rotation that was written last.
    double shared_rotation = 0;
};

}  // namespace nebula
