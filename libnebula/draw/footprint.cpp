#include "libnebula/draw/footprint.hpp"

#include <algorithm>
#include <cmath>

namespace nebula {
namespace {

// For light that is added with no encoding.
float reach_of_unencoded(const std::array<float, 3>& tint, float opacity, const TextureLevel& level,
                         float levels) {
    const float light = levels / (opacity * std::max({tint[0], tint[1], tint[2]}));
    if (!(light > 0 && light <= 255)) return 0;
    // The table is of encoded light, which is never less. Without alpha it converts exactly.
    const double needed = level.alpha.empty() ? 255 * encode_srgb(light / 255) : light;
    return level.reach_of_light[static_cast<std::size_t>(std::max(needed, 1.0))];
}

}  // namespace

double side_in_view(const Sprite& sprite, const View& view, const View::Point& centre) {
    const bool keeps_size = !sprite.material->shrinks_with_distance && view.is_perspective();
    return sprite.side * centre.pixels_per_unit * (keeps_size ? centre.depth : 1);
}

double side_in_view(const Point& point, const View& view, const View::Point& centre) {
    return point_side(point.size, centre.depth) * view.samples();
}

double side_in_view(const CrossSection& section, const View& /*view*/, const View::Point& centre) {
    return std::abs(section.width) * centre.pixels_per_unit;
}

float visible_reach(const Sprite& sprite, const Blend& blend, const TextureLevel& level, float levels) {
    constexpr float kToCorner = 0.71F;
    if (!sprite.material->is_plain && blend != kAdditiveBlend && blend != kNormalBlend) return kToCorner;
    float strength = sprite.opacity;
    const bool adds = blend == kAdditiveBlend && !sprite.material->is_plain;
    if (adds && sprite.material->skips_encoding)
        return reach_of_unencoded(sprite.colour, sprite.opacity, level, levels);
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

float visible_reach(const Point& point, const TextureLevel& level, float levels) {
    return reach_of_unencoded(point.colour, point.opacity, level, levels);
}

}  // namespace nebula
