#pragma once

#include "libnebula/core/vector.hpp"
#include "nebula/buffers.hpp"

namespace nebula {

// Where a system's own axes lie among the other systems. A flat scene has y down, and a stage has it up.
struct Stage {
    Stage() = default;
    Stage(const Staging& staging, bool is_flat)
        : origin(staging.placement.position),
          scale(staging.scale),
          moves(is_flat || staging.scale != 1 || staging.placement != Placement()) {
        const Quaternion turn = turn_of(staging.placement);
        x = rotated({scale, 0, 0}, turn);
        y = rotated({0, is_flat ? -scale : scale, 0}, turn);
        z = rotated({0, 0, scale}, turn);
    }

    Vec3 place(Vec3 at) const { return moves ? x * at.x + y * at.y + z * at.z + origin : at; }

    Vec3 x, y, z, origin;
    double scale = 1;
    bool moves = false;
};

}  // namespace nebula
