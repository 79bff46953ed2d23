#pragma once

#include <cstdint>
#include <optional>

#include "libnebula/effect/material.hpp"
#include "nebula/buffers.hpp"

namespace nebula {

// Records that have been written with one material and one texture, and wait for their place in the order:
// some sprites, or a strip.
struct Piece {
    const Material* material;
    const TextureSource* texture;
    std::uint32_t first, count;  // among the records
    bool is_strip;
    double first_object;                   // of its system, from which the objects of its records count
    std::optional<double> material_order;  // as in SpriteBatch
};

}  // namespace nebula
