#include "libnebula/draw/draw_items.hpp"

#include "libnebula/core/exact_math.hpp"

namespace nebula {

void DrawItems::clear() {
    sprites.clear();
    points.clear();
    strips.clear();
    sections.clear();
}

void DrawItems::tint(const Rgb& by) {
    const std::array linear{by.r, by.g, by.b};
    if (linear == std::array{1.0, 1.0, 1.0}) return;
    std::array encoded = linear;
    for (double& part : encoded) part = part < 1 ? encode_srgb(part) : exact::pow(part, kEncodeExponent);

    const auto apply = [&](std::array<float, 3>& colour, const Material& material) {
        const std::array<double, 3>& factors =
            material.is_plain || material.skips_encoding ? encoded : linear;
        for (std::size_t i = 0; i < colour.size(); ++i) colour[i] *= static_cast<float>(factors[i]);
    };
    for (Sprite& sprite : sprites) apply(sprite.colour, *sprite.material);
    for (Point& point : points) apply(point.colour, kPointMaterial);
    for (const Strip& strip : strips) {
        for (std::size_t i = 0; i < strip.count; ++i)
            apply(sections[strip.first + i].colour, *strip.material);
    }
}

}  // namespace nebula
