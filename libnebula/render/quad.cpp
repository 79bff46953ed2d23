#include "libnebula/render/quad.hpp"

#include <algorithm>
#include <numbers>
#include <span>
#include <utility>

#include "libnebula/core/exact_math.hpp"

namespace nebula {
namespace {

double snapped(double pixels) {
    return std::nearbyint(pixels * 16) / 16;
}

// The shader's sine is the odd quintic that is exact at each twelfth of a turn. Its error moves a snapped
// corner.
double shader_sine(float turns) {
    const float folded = 0.25F - std::abs(0.25F - turns - std::nearbyint(0.25F - turns));
    const float squared = folded * folded;
    return ((74.4388909F * squared - 41.1693674F) * squared + 6.28230855F) * folded;
}

// The pixels whose centres are at or past `from`, and before `to`.
Run pixels_between(double from, double to, int size) {
    const auto index = [&](double edge) {
        return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, static_cast<double>(size)));
    };
    return {index(from), index(to)};
}

void mirror(Ramp& coordinate, float& bend) {
    coordinate = {-coordinate.a, -coordinate.b, 1 - coordinate.c};
    bend = -bend;
}

}  // namespace

Quad::Quad(const Sprite& from, const View::Point& centre, double side, const Blend& blended_by, Size picture)
    : sprite(&from),
      blend(blended_by),
      depth(static_cast<float>(centre.depth)),
      centre_x(centre.x),
      centre_y(centre.y) {
    const float turns = from.rotation * (0.5F * std::numbers::inv_pi_v<float>);
    const double cos = side / 2 * shader_sine(turns + 0.25F);
    const double sin = side / 2 * shader_sine(turns);
    const auto corner = [&](double right, double up) {
        return Corner{centre.x + cos * right - sin * up, centre.y - sin * right - cos * up};
    };
    const double wide = std::abs(from.stretch[0]), tall = std::abs(from.stretch[1]);
    Corners corners = {corner(-wide, -tall), corner(wide, -tall), corner(wide, tall), corner(-wide, tall)};
    set_outline(corners, picture);
    for (Corner& point : corners) point = {snapped(point.x), snapped(point.y)};
    if (outline_size_ < 3 || !map_texture(corners)) return;
    if (from.stretch[0] < 0) mirror(u, bend_u);
    if (from.stretch[1] < 0) mirror(v, bend_v);
    choose_levels();

    // A change of under half a level rounds away, so the faint rim of a sprite need not be drawn at all.
    const bool hides_others = !from.material->is_transparent && from.material->writes_depth;
    for (const TextureLevel* level : levels) {
        if (level == nullptr) continue;
        reach_ =
            std::max(reach_, 0.25 + side * (hides_others ? 1 : visible_reach(from, blend, *level, 0.45F)));
    }
    for (std::size_t i = 0; i < 3; ++i) encoded_tint[i] = std::min(from.colour[i], 1.0F);
    for (std::size_t i = 0; i < 3 && !from.material->is_plain; ++i) {
        const bool is_used = from.texture->colour_planes() > 0;
        encoded_tint[i] = static_cast<float>(is_used ? exact::pow(from.colour[i], kEncodeExponent)
                                                     : encode_srgb(from.colour[i]));
    }
}

// Clipping comes before snapping, so it bends an edge that leaves the picture.
void Quad::set_outline(const Corners& corners, Size picture) {
    outline_size_ = static_cast<std::size_t>(std::copy(corners.begin(), corners.end(), outline_.begin()) -
                                             outline_.begin());
    const auto keep_where = [&](const auto& margin_of) {
        const auto before = outline_;
        const std::size_t count = std::exchange(outline_size_, 0);
        for (std::size_t i = 0; i < count && outline_size_ < outline_.size(); ++i) {
            const Corner from = before[i];
            const Corner to = before[i + 1 < count ? i + 1 : 0];
            if (margin_of(from) >= 0) outline_[outline_size_++] = from;
            if ((margin_of(from) >= 0) == (margin_of(to) >= 0) || outline_size_ == outline_.size()) continue;
            const double along = margin_of(from) / (margin_of(from) - margin_of(to));
            outline_[outline_size_++] = {from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along};
        }
    };
    keep_where([](Corner at) { return at.x; });
    keep_where([](Corner at) { return at.y; });
    keep_where([&](Corner at) { return picture.width - at.x; });
    keep_where([&](Corner at) { return picture.height - at.y; });
    for (Corner& point : std::span(outline_).first(outline_size_))
        point = {snapped(point.x), snapped(point.y)};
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

void Quad::choose_levels() {
    const Texture& texture = *sprite->texture;
    const double width = texture.mipmap(0).width;
    const double height = texture.mipmap(0).height;
    const auto squared_texels = [&](double du, double dv) {
        return du * du * width * width + dv * dv * height * height;
    };
    const double longer = std::max(squared_texels(u.a, v.a), squared_texels(u.b, v.b));
    // log2 of the fourth power, taken as a straight line between powers of two.
    int exponent = 0;
    const double mantissa = std::frexp(longer * longer, &exponent);
    const double last = static_cast<double>(texture.level_count() - 1);
    const double detail = longer > 1 ? std::min((exponent - 2 + 2 * mantissa) / 4, last) : 0;
    const auto finer = static_cast<std::size_t>(detail);
    level_mix = static_cast<float>(detail - static_cast<double>(finer));
    levels = {&texture.level(finer), level_mix > 0 ? &texture.level(finer + 1) : nullptr};
}

Run Quad::rows(int height) const {
    if (reach_ == 0) return {0, 0};
    const auto [highest, lowest] = std::minmax_element(outline_.begin(), outline_.begin() + outline_size_,
                                                       [](Corner a, Corner b) { return a.y < b.y; });
    const double top = highest->y;
    const double bottom = lowest->y;
    // The GPU's rows run upwards, so a centre on an edge belongs to the bottom one.
    const Run upwards = pixels_between(height - std::min(bottom, centre_y + reach_),
                                       height - std::max(top, centre_y - reach_), height);
    return {height - upwards.end, height - upwards.first};
}

Run Quad::columns(int row, int width) const {
    const double y = row + 0.5;
    double left = HUGE_VAL;
    double right = -HUGE_VAL;
    for (std::size_t i = 0; i < outline_size_; ++i) {
        const Corner& from = outline_[i];
        const Corner& to = outline_[i + 1 < outline_size_ ? i + 1 : 0];
        if ((from.y < y) == (to.y < y)) continue;
        const double x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
        left = std::min(left, x);
        right = std::max(right, x);
    }
    const double half_chord = std::sqrt(std::max(reach_ * reach_ - (y - centre_y) * (y - centre_y), 0.0));
    return pixels_between(std::max(left, centre_x - half_chord), std::min(right, centre_x + half_chord),
                          width);
}

}  // namespace nebula
