#pragma once

#include <cstdint>

#include "libnebula/effect/material.hpp"
#include "nebula/buffers.hpp"

namespace nebula {

// A sprite or a strip that has been written as records, and waits for its place in the order.
struct Piece {
    double depth;  // View::sort_key()
    // These break ties, as in DrawOrder.
    double object;
    double material_order;
    const Material* material;
    const TextureSource* texture;
    std::uint32_t first, count;  // among the records
};

}  // namespace nebula
