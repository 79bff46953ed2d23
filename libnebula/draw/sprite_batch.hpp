#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "libnebula/core/vector.hpp"
#include "libnebula/draw/texture.hpp"
#include "libnebula/effect/material.hpp"

namespace nebula {

// Up to kBatchSize sprites, all of one material. The columns can be read as far as a Batch's. A sprite that
// has no place is left out by whoever takes them.
struct SpriteBatch {
    Vec3 position_of(std::size_t i) const { return {position[0][i], position[1][i], position[2][i]}; }
    const Texture* texture_of(std::size_t i) const { return textures[textures.size() > 1 ? i : 0]; }
    bool is_drawn(std::size_t i) const;
    // How many sprites in a row, from `first` on, have the same texture.
    std::size_t run_from(std::size_t first) const {
        std::size_t end = textures.size() > 1 ? first + 1 : count;
        while (end < count && textures[end] == textures[first]) ++end;
        return end - first;
    }

    std::size_t count;
    std::array<const double*, 3> position;
    const double* width;
    // Null for squares, which are never mirrored. Squares of no size are kept, unlike other rectangles.
    const double* height;
    const double* rotation;
    std::array<const double*, 3> colour;
    const double* opacity;
    const Material* material;
    std::span<const Texture* const> textures;  // one for all the sprites, or one for each
    // As in DrawOrder. With no `objects`, each sprite goes on top of those before it. With no
    // `material_order`, a sprite's object number serves for that too.
    const double* objects = nullptr;
    std::optional<double> material_order{};
};

// Takes batches that would otherwise become Sprites.
class SpriteSink {
public:
    virtual void take(const SpriteBatch& sprites) = 0;

protected:
    ~SpriteSink() = default;
};

}  // namespace nebula
