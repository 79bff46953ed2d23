// All that the rasterizer knows of an effect.
#pragma once

#include <algorithm>
#include <vector>

#include "libnebula/core/vector.hpp"
#include "libnebula/draw/texture.hpp"
#include "libnebula/effect/material.hpp"

namespace nebula {

struct Tile;

// A rectangle that faces the camera, or one cross-section of a strip, whose others follow it in the list.
struct Sprite {
    enum class Form : std::uint8_t { rectangle, strip_start, strip_next };

    Vec3 position;
    double side;                  // the longer
    float rotation;               // radians, anticlockwise
    std::array<float, 3> colour;  // linear, unless its material is plain
    float opacity;
    const Material* material;
    const Texture* texture;
    // The order in which three made the sprite and its material. It breaks ties.
    double object_order;
    double material_order;
    std::array<float, 2> stretch{1, 1};  // its width and height, in sides; a negative one mirrors it
    Form form = Form::rectangle;
    float along = 0;  // the texture coordinate of a cross-section, whose `side` is its width
    bool tiles = false;
    bool is_only_ribbon = false;  // of its material, as that of a top-level emitter is
    // Makes it one of GPURenderer's points: an upright square, whose `side` is a size for `point_side`. Its
    // texture is an atlas, which is what `rotation` turns, and its colour is not encoded.
    const Tile* tile = nullptr;
};

// A point's side in pixels is this, times its size, over its depth.
inline constexpr double kPointScale = 600;

// In pixels, within the range of Chromium's software GPU.
inline double point_side(double size, double depth) {
    return std::clamp(size * kPointScale / depth, 1.0, 1023.0);
}

using DrawList = std::vector<Sprite>;

// How far from its centre, in sprite widths, a sprite can change a pixel by `levels` out of 255.
float visible_reach(const Sprite& sprite, const Blend& blend, const TextureLevel& level, float levels);

}  // namespace nebula
