#include "libnebula/bake/visibility.hpp"

#include <algorithm>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/draw/atlas.hpp"
#include "libnebula/raster/rasterizer.hpp"

namespace nebula {

double half_extent(const Sprite& sprite, float levels) {
    constexpr std::uint32_t kFineEnough = 128;
    // The strip on either side of a clear cross-section shows all the same.
    if (sprite.form != Sprite::Form::rectangle)
        return levels <= kFaintest || sprite.opacity * 255 >= levels ? 0.5 : 0;
    const Tile* tile = sprite.tile;
    // A turned point may show any part of its atlas.
    const bool strays = tile != nullptr && sprite.rotation != 0 && (tile->width < 1 || tile->height < 1);
    const Texture& texture = tile != nullptr && !strays ? *tile->source : *sprite.texture;
    std::size_t level = 0;
    while (std::max(texture.mipmap(level).width, texture.mipmap(level).height) > kFineEnough) ++level;
    const double reach = sprite.side > 0 || tile != nullptr
                             ? visible_reach(sprite, sprite.material->blend, texture.level(level), levels)
                             : 0;
    if (strays && reach > 0) return 0.5;
    if (reach <= 0.5 || sprite.rotation == 0 || tile != nullptr) return std::min(reach, 0.5);
    return std::min(reach,
                    (std::abs(exact::cos(sprite.rotation)) + std::abs(exact::sin(sprite.rotation))) / 2);
}

double largest_pixel_showing(const Sprite& sprite) {
    // However thin a strip is, its length crosses some pixel's centre. A point is never under a pixel wide.
    if (sprite.form != Sprite::Form::rectangle || sprite.tile != nullptr) return 1e30;
    const std::vector<std::uint8_t>& mean = sprite.texture->mipmap(sprite.texture->level_count() - 1).pixels;
    const auto part = [&](std::size_t i) { return sprite.colour[i] * static_cast<float>(mean[i]) / 255; };
    // The square root is near enough to the sRGB curve.
    const float light =
        sprite.material->blend.only_adds_light() ? std::sqrt(std::max({part(0), part(1), part(2)})) : 1;
    const float levels =
        std::clamp(light * sprite.opacity * static_cast<float>(mean[3]), kFaintest / 8, kPlainToSee);
    return sprite.side * std::sqrt(levels / kPlainToSee);
}

bool is_clipped(const DrawList& sprites, const View& view) {
    const double usual_pixel = 1 / view.project(view.target()).pixels_per_unit;
    return std::any_of(sprites.begin(), sprites.end(), [&](const Sprite& sprite) {
        const View::Point centre = view.project(sprite.position);
        const auto is_inside = [&](double extent) {
            const double half = extent * side_in_view(sprite, view, centre);
            return view.is_within_depth(centre.depth) && centre.x >= half &&
                   centre.x + half <= view.size().width && centre.y >= half &&
                   centre.y + half <= view.size().height;
        };
        if (is_inside(1)) return false;
        const double extent = half_extent(sprite, kPlainToSee);
        const bool shows =
            largest_pixel_showing(sprite) > usual_pixel || !sprite.material->shrinks_with_distance;
        return extent > 0 && shows && !is_inside(extent);
    });
}

}  // namespace nebula
