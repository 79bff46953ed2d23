// What turns particles into things to draw, and the parts that painters share.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/sim/simulation.hpp"

namespace nebula {

// Adds the things that show one emitter's particles. Threads may share it.
using Painter = std::function<void(const Simulation& simulation, const Node& node, DrawItems& items)>;

// Paints several emitters together, after all the others. Threads may share it.
class SharedPainter {
public:
    virtual ~SharedPainter() = default;
    virtual void paint(const Simulation& simulation, DrawItems& items) const = 0;
    // Adds a warning for each fault of the browser's that it copies at this step, unless `found` has it.
    virtual void find_faults(const Simulation& /*simulation*/, Diagnostics& /*found*/) const {}
};

template <typename Visit>
void for_each_batch(const Simulation& simulation, const Node& node, const Visit& visit) {
    // With one capture, the std::function allocates nothing.
    const BatchFunction each = [&visit](const Batch& batch) { visit(batch); };
    for (const Emitter& emitter : node.instances) simulation.for_each_batch(emitter, each);
}

template <typename Visit>
void for_each_particle(const Simulation& simulation, const Emitter& emitter, const Visit& visit) {
    // With one capture, the std::function allocates nothing.
    simulation.for_each_batch(emitter, [&visit](const Batch& batch) {
        for (std::size_t i = 0; i < batch.count; ++i) visit(batch, i);
    });
}

template <typename Visit>
void for_each_particle(const Simulation& simulation, const Node& node, const Visit& visit) {
    for (const Emitter& emitter : node.instances) for_each_particle(simulation, emitter, visit);
}

// Colours and opacities are capped at this.
inline constexpr double kMostUsable = 1e6;
// A sprite that has turned further is not drawn: its rotation must fit a float.
inline constexpr double kMostRotation = 1e30;

// A GPU stores NaN, and anything below 0, as 0.
inline float usable(double value) {
    return value > 0 ? static_cast<float>(std::min(value, kMostUsable)) : 0;
}

inline std::array<float, 3> usable(Vec3 colour) {
    return {usable(colour.x), usable(colour.y), usable(colour.z)};
}

// `down` is where a 2D emitter's y points: 1 in a flat scene, and -1 among 3D emitters. `lift` is the
// particle's Channel::lift.
inline Vec3 in_scene(const EmitterSpec& spec, double down, Vec3 position, double lift) {
    return spec.is_flat ? Vec3{position.x, position.y * down, lift} : position;
}

inline Vec3 in_scene(const EmitterSpec& spec, double down, const Batch& batch, std::size_t i) {
    return in_scene(spec, down, batch.vector(Channel::x, i), batch[Channel::lift][i]);
}

inline bool can_be_placed(Vec3 position, double side, double rotation) {
    return is_finite(position) && std::isfinite(side) && std::abs(rotation) < kMostRotation;
}

// A texture, and the size at which it is drawn.
struct SizedTexture {
    const Texture* texture;
    double width, height;
};

}  // namespace nebula
