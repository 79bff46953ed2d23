// For each kind of emitter, what turns its particles into things to draw.
#pragma once

#include "libnebula/draw/draw_list.hpp"
#include "libnebula/draw/textures.hpp"
#include "libnebula/sim/stepper.hpp"

namespace nebula {

// A GPU stores NaN, and anything below 0, as 0.
inline float usable(double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1e6)) : 0;
}

inline std::array<float, 3> usable(Vec3 colour) {
    return {usable(colour.x), usable(colour.y), usable(colour.z)};
}

// `down` is where a 2D emitter's y points: 1 in a flat scene, and -1 among 3D emitters.
inline Vec3 in_scene(const EmitterSpec& spec, double down, Vec3 position) {
    return spec.is_flat ? Vec3{position.x, position.y * down, 0} : position;
}

inline bool can_be_placed(Vec3 position, double side, double rotation) {
    return is_finite(position) && std::isfinite(side) && std::abs(rotation) < 1e30;
}

template <typename Visit>
void for_each_particle(const Node& node, const Visit& visit) {
    for (const Emitter& emitter : node.instances) {
        for_each_batch(emitter, [&](const Batch& batch) {
            for (std::size_t i = 0; i < batch.count; ++i) visit(batch, i);
        });
    }
}

// `shared_order` places a material that all the node's sprites share, which was made before any sprite's own.
using Painter = std::function<void(const Node& node, double shared_order, DrawList& list)>;

// Throws for a body that the browser cannot draw.
Painter stock_painter(const EmitterSpec& spec, Textures& textures);

Painter modules_painter(const EmitterSpec& spec, double down, Textures& textures);
Painter lempo_painter(const EmitterSpec& spec, double down, Textures& textures);

}  // namespace nebula
