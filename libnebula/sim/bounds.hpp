#pragma once

#include <algorithm>

#include "libnebula/core/vector.hpp"

namespace nebula {

struct Bounds {
    Vec3 least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Vec3 most{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    bool is_empty() const { return least.x > most.x; }

    void include(const Bounds& other) {
        least = {std::min(least.x, other.least.x), std::min(least.y, other.least.y),
                 std::min(least.z, other.least.z)};
        most = {std::max(most.x, other.most.x), std::max(most.y, other.most.y),
                std::max(most.z, other.most.z)};
    }
};

}  // namespace nebula
