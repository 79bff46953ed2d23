#include "libnebula/draw/draw_list.hpp"

#include <algorithm>

namespace nebula {
namespace {

float reach_of_point(const Sprite& point, const TextureLevel& level, float levels) {
    const float light =
        levels / (point.opacity * std::max({point.colour[0], point.colour[1], point.colour[2]}));
    if (!(light > 0 && light <= 255)) return 0;
    // The table is of encoded light, which is never less than a point's. Without alpha it converts exactly.
    const double needed = level.alpha.empty() ? 255 * encode_srgb(light / 255) : light;
    return level.reach_of_light[static_cast<std::size_t>(std::max(needed, 1.0))];
}

}  // namespace

float visible_reach(const Sprite& sprite, const Blend& blend, const TextureLevel& level, float levels) {
    constexpr float kToCorner = 0.71F;
    if (sprite.tile != nullptr) return reach_of_point(sprite, level, levels);
    if (!sprite.material->is_plain && blend != kAdditiveBlend && blend != kNormalBlend) return kToCorner;
    float strength = sprite.opacity;
    const bool adds = blend == kAdditiveBlend && !sprite.material->is_plain;
    if (adds) {
        // A tint scales the encoded value by no more than its 3/8 power, if it darkens.
        const float tint = std::max({sprite.colour[0], sprite.colour[1], sprite.colour[2]});
        const float fourth_root = std::sqrt(std::sqrt(tint));
        strength *= tint < 1 ? fourth_root * std::sqrt(fourth_root) : tint;
    }
    const float needed = std::ceil(levels / strength);
    if (!(needed > 0 && needed <= 255)) return 0;
    return (adds ? level.reach_of_light : level.reach_of_alpha)[static_cast<std::size_t>(needed)];
}

}  // namespace nebula
