#include "libnebula/sim/kinds/instances.hpp"

#include "libnebula/effect/modules.hpp"
#include "libnebula/sim/kinds/module_channels.hpp"
#include "libnebula/sim/stepper.hpp"

namespace nebula {
namespace {

std::uint8_t to_byte(double unit) {
    return unit > 0 ? static_cast<std::uint8_t>(std::nearbyint(std::min(unit, 1.0) * 255)) : 0;
}

void set_frame(const modules::Atlas& atlas, double index, Instance& instance) {
    if (atlas.frames.empty() || !atlas.texture_size) return;
    const modules::Frame& frame = atlas.frames[atlas.frame_at(index)];
    const auto corner = [&](double x, double y) {
        return std::array{static_cast<float>(x / atlas.texture_size->width),
                          static_cast<float>(y / atlas.texture_size->height)};
    };
    instance.uv_min = corner(frame.x, frame.y);
    instance.uv_max = corner(frame.x + frame.width, frame.y + frame.height);
}

}  // namespace

void pack_instances(const Emitter& emitter, std::vector<Instance>& instances) {
    using enum Channel;
    instances.resize(emitter.particles.size());
    for_each_batch(emitter, [&](const Batch& batch) {
        for (std::size_t i = 0; i < batch.count; ++i) {
            const auto of = [&](Channel channel) { return static_cast<float>(batch[channel][i]); };
            Instance& instance = instances[batch.first + i];
            instance = {
                {of(x), of(y)},
                {of(scale), of(radius)},
                of(modules::kDegrees),
                {to_byte(batch[r][i]), to_byte(batch[g][i]), to_byte(batch[b][i]), to_byte(batch[alpha][i])},
                {0, 0},
                {1, 1}};
            set_frame(emitter.node.spec.modules->atlas, batch[frame][i], instance);
        }
    });
}

}  // namespace nebula
