#include "libnebula/sim/kinds/instances.hpp"

#include "libnebula/sim/kinds/module_channels.hpp"
#include "libnebula/sim/offload.hpp"
#include "libnebula/sim/stepper.hpp"

namespace nebula {

std::array<float, 4> frame_corners(const modules::Atlas& atlas, double index) {
    if (atlas.frames.empty() || !atlas.texture_size) return {0, 0, 1, 1};
    const modules::Frame& frame = atlas.frames[atlas.frame_at(index)];
    const auto u = [&](double x) { return static_cast<float>(x / atlas.texture_size->width); };
    const auto v = [&](double y) { return static_cast<float>(y / atlas.texture_size->height); };
    return {u(frame.x), v(frame.y), u(frame.x + frame.width), v(frame.y + frame.height)};
}

std::uint8_t colour_byte(double unit) {
    return unit > 0 ? static_cast<std::uint8_t>(std::nearbyint(std::min(unit, 1.0) * 255)) : 0;
}

void pack_instances(const Emitter& emitter, std::vector<Instance>& instances) {
    using enum Channel;
    if (emitter.node.remote) return emitter.node.remote->pack_instances(instances);
    instances.resize(emitter.particles.size());
    for_each_batch(emitter, [&](const Batch& batch) {
        for (std::size_t i = 0; i < batch.count; ++i) {
            const auto of = [&](Channel channel) { return static_cast<float>(batch[channel][i]); };
            const auto byte = [&](Channel channel) { return colour_byte(batch[channel][i]); };
            const auto [left, top, right, bottom] =
                frame_corners(emitter.node.spec.modules->atlas, batch[frame][i]);
            instances[batch.first + i] = {{of(x), of(y)},        {of(scale), of(radius)},
                                          of(modules::kDegrees), {byte(r), byte(g), byte(b), byte(alpha)},
                                          {left, top},           {right, bottom}};
        }
    });
}

}  // namespace nebula
