#include "libnebula/raster/quad.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/draw/footprint.hpp"
#include "libnebula/draw/tile_atlas.hpp"

namespace nebula {
namespace {

// A change of under half a level rounds away, so the faint rim of a sprite need not be drawn at all.
constexpr float kUnseenChange = 0.45F;

float turns_of(float radians) {
    return radians * (0.5F * std::numbers::inv_pi_v<float>);
}

// The shader's sine is the odd quintic that is exact at each twelfth of a turn. Its error moves a snapped
// corner.
double shader_sine(float turns) {
    const float folded = 0.25F - std::abs(0.25F - turns - std::nearbyint(0.25F - turns));
    const float squared = folded * folded;
    return ((74.4388909F * squared - 41.1693674F) * squared + 6.28230855F) * folded;
}

void mirror(Ramp& coordinate, float& bend) {
    coordinate = {-coordinate.a, -coordinate.b, 1 - coordinate.c};
    bend = -bend;
}

}  // namespace

Quad::Quad(const Point& point, const View::Point& centre, double side, Size picture)
    : material(&kPointMaterial),
      colour(point.colour),
      opacity(point.opacity),
      colour_planes(point.atlas->colour_planes()),
      blend(kPointMaterial.blend),
      depth(static_cast<float>(centre.depth)),
      centre_x(centre.x),
      centre_y(centre.y) {
    const double left = centre_x - side / 2, right = centre_x + side / 2;
    const double top = centre_y - side / 2, bottom = centre_y + side / 2;
    coverage_ = Coverage(Corners{{{left, bottom}, {right, bottom}, {right, top}, {left, top}}}, picture);
    if (coverage_.is_empty()) return;
    const Corner middle = snapped({centre_x, centre_y});
    centre_x = middle.x;
    centre_y = middle.y;

    // The tile turns about the middle of the whole atlas, not about its own.
    const Tile& tile = *point.tile;
    const float cos = shader_sine(turns_of(point.rotation) + 0.25F),
                sin = shader_sine(turns_of(point.rotation));
    const float across = tile.width / static_cast<float>(side), down = tile.height / static_cast<float>(side);
    const float x = tile.left + tile.width / 2 - 0.5F, y = tile.top + tile.height / 2 - 0.5F;
    u = {cos * across, -sin * down, cos * x - sin * y + 0.5F};
    v = {sin * across, cos * down, sin * x + cos * y + 0.5F};
    mipmaps = choose_mipmaps(*point.atlas, u, v);

    const bool is_whole_atlas = tile.width == 1 && tile.height == 1;
    for (const TextureLevel* level : mipmaps.levels) {
        const float reach = level != nullptr ? visible_reach(point, *level, kUnseenChange) : 0;
        // Light on the atlas's edge is smeared beyond it.
        if (reach > 0) reach_ = std::max(reach_, 0.25 + side * (is_whole_atlas && reach < 0.5 ? reach : 1));
    }
}

Quad::Quad(const Sprite& sprite, const View::Point& centre, double side, const Blend& blended_by,
           Size picture)
    : material(sprite.material),
      colour(sprite.colour),
      opacity(sprite.opacity),
      colour_planes(sprite.texture->colour_planes()),
      blend(blended_by),
      depth(static_cast<float>(centre.depth)),
      centre_x(centre.x),
      centre_y(centre.y) {
    const float turns = turns_of(sprite.rotation);
    const double cos = side / 2 * shader_sine(turns + 0.25F);
    const double sin = side / 2 * shader_sine(turns);
    const auto corner = [&](double right, double up) {
        return Corner{centre_x + cos * right - sin * up, centre_y - sin * right - cos * up};
    };
    const double wide = std::abs(sprite.stretch[0]), tall = std::abs(sprite.stretch[1]);
    Corners corners = {corner(-wide, -tall), corner(wide, -tall), corner(wide, tall), corner(-wide, tall)};
    coverage_ = Coverage(corners, picture);
    for (Corner& point : corners) point = snapped(point);
    if (coverage_.is_empty() || !map_texture(corners)) return;
    if (sprite.stretch[0] < 0) mirror(u, bend_u);
    if (sprite.stretch[1] < 0) mirror(v, bend_v);
    mipmaps = choose_mipmaps(*sprite.texture, u, v);

    const bool hides_others = !material->is_transparent && material->writes_depth;
    for (const TextureLevel* level : mipmaps.levels) {
        if (level == nullptr) continue;
        reach_ = std::max(
            reach_, 0.25 + side * (hides_others ? 1 : visible_reach(sprite, blend, *level, kUnseenChange)));
    }
    if (!material->skips_encoding) encode_tint();
}

// The power in the encoding splits into one for the tint and one for each texel, so the tint's is taken once.
// With a white texture the whole encoding is done here. A plain material's tint is already encoded.
void Quad::encode_tint() {
    for (std::size_t i = 0; i < colour.size(); ++i) {
        if (material->is_plain) {
            encoded_tint[i] = std::min(colour[i], 1.0F);
        } else {
            encoded_tint[i] = static_cast<float>(colour_planes > 0 ? exact::pow(colour[i], kEncodeExponent)
                                                                   : encode_srgb(colour[i]));
        }
    }
}

// Returns false when snapping has left the quad with no area.
bool Quad::map_texture(const Corners& corners) {
    const Corner bottom_left = corners[0], bottom_right = corners[1], top_right = corners[2],
                 top_left = corners[3];
    const Corner along{bottom_right.x - bottom_left.x, bottom_right.y - bottom_left.y};
    const Corner down{bottom_right.x - top_right.x, bottom_right.y - top_right.y};
    const double area = along.x * down.y - along.y * down.x;
    if (!(area > 0)) return false;

    // In the first triangle a point is bottom_right + (u - 1) * along + (v - 1) * down.
    const auto u_at = [&](double x, double y) {
        return 1 + ((x - bottom_right.x) * down.y - (y - bottom_right.y) * down.x) / area;
    };
    const auto v_at = [&](double x, double y) {
        return 1 + ((y - bottom_right.y) * along.x - (x - bottom_right.x) * along.y) / area;
    };
    const auto ramp = [](double a, double b, double c) {
        return Ramp{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)};
    };
    u = ramp(down.y / area, -down.x / area, u_at(centre_x, centre_y));
    v = ramp(-along.y / area, along.x / area, v_at(centre_x, centre_y));
    diagonal = {-u.a - v.a, -u.b - v.b, 1 - u.c - v.c};

    // The fourth corner must come out at (0, 0).
    const double last_u = u_at(top_left.x, top_left.y);
    const double last_v = v_at(top_left.x, top_left.y);
    if (const double beyond = 1 - last_u - last_v; beyond > 0) {
        bend_u = static_cast<float>(-last_u / beyond);
        bend_v = static_cast<float>(-last_v / beyond);
    }
    return true;
}

Run Quad::rows(int height) const {
    return reach_ > 0 ? coverage_.rows(height, centre_y - reach_, centre_y + reach_) : Run{0, 0};
}

PerRow<Run> Quad::columns(Run rows, int width) const {
    return coverage_.columns(rows, width, {centre_x, centre_y}, reach_);
}

}  // namespace nebula
