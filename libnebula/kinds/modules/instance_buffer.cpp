#include "libnebula/kinds/modules/instance_buffer.hpp"

#include <algorithm>
#include <cmath>

namespace nebula::modules {

std::array<float, 4> frame_corners(const FrameSheet& sheet, double index) {
    if (sheet.frames.empty() || !sheet.texture_size) return {0, 0, 1, 1};
    const Region& frame = sheet.frames[sheet.frame_at(index)].region;
    const auto u = [&](double x) { return static_cast<float>(x / sheet.texture_size->width); };
    const auto v = [&](double y) { return static_cast<float>(y / sheet.texture_size->height); };
    return {u(frame.x), v(frame.y), u(frame.x + frame.width), v(frame.y + frame.height)};
}

std::uint8_t colour_byte(double unit) {
    return unit > 0 ? static_cast<std::uint8_t>(std::nearbyint(std::min(unit, 1.0) * 255)) : 0;
}

Instance to_instance(const ModulesEmitter& emitter, const Batch& batch, std::size_t i) {
    using enum Channel;
    const auto of = [&](Channel channel) { return static_cast<float>(batch[channel][i]); };
    const auto byte = [&](Channel channel) { return colour_byte(batch[channel][i]); };
    const auto [left, top, right, bottom] = frame_corners(emitter.sheet, batch[frame][i]);
    return {.position = {of(x), of(y)},
            .scale = {of(kScaleX), of(kScaleY)},
            .rotation = static_cast<float>(emitter.pose.degrees_of(batch, i)),
            .colour = {byte(r), byte(g), byte(b), byte(alpha)},
            .uv_min = {left, top},
            .uv_max = {right, bottom}};
}

}  // namespace nebula::modules
