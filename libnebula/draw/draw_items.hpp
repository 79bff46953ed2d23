// What a DrawList holds, which is all that the rasterizer knows of an effect.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "libnebula/core/vector.hpp"
#include "libnebula/draw/sprite_batch.hpp"
#include "libnebula/draw/texture.hpp"
#include "libnebula/effect/material.hpp"

namespace nebula {

struct Tile;

// Breaks ties between things at the same depth, as three.js does.
struct DrawOrder {
    double object = 0;         // the order in which the objects were made
    double material = 0;       // and their materials; it counts only for opaque things
    std::size_t sequence = 0;  // the order in which things were added, which is never the same for two
};

// A rectangle that faces the camera.
struct Sprite {
    Vec3 position;
    double side;                  // the longer
    float rotation;               // radians, anticlockwise
    std::array<float, 3> colour;  // linear, unless its material is plain or skips encoding
    float opacity;
    const Material* material;
    const Texture* texture;
    DrawOrder order;
    std::array<float, 2> stretch{1, 1};  // its width and height, in sides; a negative one mirrors it
};

// One of GPURenderer's points: an upright square that shows a tile of an atlas.
struct Point {
    Vec3 position;
    double size;                  // see point_side()
    float rotation;               // it turns the atlas, and not the square
    std::array<float, 3> colour;  // it is not encoded
    float opacity;
    const Texture* atlas;
    const Tile* tile;
    DrawOrder order;
};

inline constexpr Material kPointMaterial{
    .blend = kAdditiveBlend, .writes_depth = false, .skips_encoding = true};

// A point's side in pixels is this, times its size, over its depth.
inline constexpr double kPointScale = 600;

// In pixels, within the range of Chromium's software GPU.
inline double point_side(double size, double depth) {
    return std::clamp(size * kPointScale / depth, 1.0, 1023.0);
}

// A line across a strip.
struct CrossSection {
    Vec3 position;
    double width;  // a negative one mirrors the texture
    std::array<float, 3> colour;
    float opacity;
    float along = 0;  // its texture coordinate
};

// A band that faces the camera: a ribbon or a trail.
struct Strip {
    std::size_t first, count;  // among the cross-sections, oldest first
    const Material* material;
    const Texture* texture;
    DrawOrder order;
    bool tiles = false;
    bool is_only_ribbon = false;  // of its material, as that of a top-level emitter is
};

// Where a particle has been.
struct TrailSample {
    Vec3 position;
    double age;
};

// A particle as it shows, for a painter that must put particles in another order before it draws them.
struct ShownParticle {
    Vec3 position;
    Vec3 colour;
    double alpha, rotation, radius, age;
};

// As System::set_tint(). It works out its factors once for each run of one material.
class Tinter {
public:
    explicit Tinter(const Rgb& tint = {1, 1, 1}) : tint_(tint) {}

    const std::array<float, 3>& factors_for(const Material& material) {
        if (&material != last_) switch_to(material);
        return factors_;
    }
    void apply(std::array<float, 3>& colour, const Material& material) {
        const std::array<float, 3>& factors = factors_for(material);
        for (std::size_t i = 0; i < colour.size(); ++i) colour[i] *= factors[i];
    }

private:
    void switch_to(const Material& material);

    Rgb tint_;
    const Material* last_ = nullptr;
    std::array<float, 3> factors_{};
};

struct DrawItems {
    // Painters add every sprite with this, since a sink takes nothing from `sprites`.
    void add(const SpriteBatch& batch);
    // Keeps the memory.
    void clear();
    // As System::set_tint().
    void tint(const Rgb& by);

    std::size_t size() const { return sprites.size() + points.size() + sections.size() + diverted; }
    // Puts a thing over all that is already here, where their depths are the same.
    DrawOrder on_top() const { return {static_cast<double>(size()), static_cast<double>(size()), size()}; }

    std::span<const CrossSection> sections_of(const Strip& strip) const {
        return std::span(sections).subspan(strip.first, strip.count);
    }

    // Calls `visit` with each Sprite, each Point and each CrossSection of a strip.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (const Sprite& sprite : sprites) visit(sprite);
        for (const Point& point : points) visit(point);
        for (const Strip& strip : strips) {
            for (const CrossSection& section : sections_of(strip)) visit(section);
        }
    }

    std::vector<Sprite> sprites;
    std::vector<Point> points;
    std::vector<Strip> strips;
    std::vector<CrossSection> sections;

    // A GPU's buffers take batches as they come, which is several times as fast as going through `sprites`.
    SpriteSink* sink = nullptr;
    std::size_t diverted = 0;  // the sprites that it has taken, which it counts here

    // For painters, so that painting into the same items again allocates nothing.
    struct Scratch {
        std::vector<ShownParticle> particles;
        std::vector<TrailSample> samples;
    } scratch;
};

}  // namespace nebula
