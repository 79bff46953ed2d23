#pragma once

#include "libnebula/draw/painter.hpp"

namespace nebula {

// Gathers sprites into batches, for a painter whose sprites do not come in the order of its columns. Each
// goes on top of those before it.
class SpriteQueue {
public:
    SpriteQueue(const Material& material, DrawItems& items) : material_(material), items_(items) {}

    void add(const ShownParticle& particle, const SizedTexture& image, double opacity) {
        for (int axis = 0; axis < 3; ++axis) {
            position_[axis][count_] = particle.position[axis];
            colour_[axis][count_] = particle.colour[axis];
        }
        width_[count_] = image.width * particle.radius;
        height_[count_] = image.height * particle.radius;
        rotation_[count_] = particle.rotation;
        opacity_[count_] = particle.alpha * opacity;
        textures_[count_] = image.texture;
        if (++count_ == kBatchSize) flush();
    }

    // Call this after the last sprite.
    void flush();

private:
    std::array<Block, 3> position_, colour_;
    Block width_, height_, rotation_, opacity_;
    std::array<const Texture*, kBatchSize> textures_;
    std::size_t count_ = 0;
    const Material& material_;
    DrawItems& items_;
};

}  // namespace nebula
