#include "libnebula/bake/framing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/render/rasterizer.hpp"

namespace nebula {
namespace {

// A change of under half a level rounds away, so framing for this loses nothing.
constexpr float kFaintest = 0.5F;
constexpr float kPlainToSee = 4;

// How far a sprite shows from its centre along the picture's axes, in sprite widths.
double half_extent(const Sprite& sprite, float levels) {
    constexpr std::uint32_t kFineEnough = 128;
    const Texture& texture = *sprite.texture;
    std::size_t level = 0;
    while (std::max(texture.mipmap(level).width, texture.mipmap(level).height) > kFineEnough) ++level;
    const double reach =
        sprite.side > 0 ? visible_reach(sprite, sprite.material->blend, texture.level(level), levels) : 0;
    if (reach <= 0.5 || sprite.rotation == 0) return std::min(reach, 0.5);
    return std::min(reach,
                    (std::abs(exact::cos(sprite.rotation)) + std::abs(exact::sin(sprite.rotation))) / 2);
}

void for_each_visible(const Subject& subject, const Timeline& timeline,
                      const std::function<void(const Sprite&, double)>& visit) {
    play(subject, timeline, [&](const DrawList& sprites) {
        for (const Sprite& sprite : sprites) {
            if (const double extent = half_extent(sprite, kFaintest); extent > 0)
                visit(sprite, extent * sprite.side);
        }
    });
}

// How widely sprites are spread across the picture, from one direction.
class Spread {
public:
    explicit Spread(Vec3 towards_eye) : axes(towards_eye) {}

    void add(Vec3 position, double half_size, double weight) {
        const double x = dot(position, axes.right);
        const double y = dot(position, axes.up);
        const double own = half_size * half_size / 8;
        const std::array<double, 6> terms = {1, x, y, x * x + own, y * y + own, x * y};
        for (std::size_t i = 0; i < terms.size(); ++i) sums_[i] += terms[i] * weight;
    }

    // Of the ellipse that the covariance describes.
    double area() const {
        const auto& [weight, x, y, xx, yy, xy] = sums_;
        const double shear = xy - x * y / weight;
        return std::sqrt(std::max((xx - x * x / weight) * (yy - y * y / weight) - shear * shear, 0.0));
    }

    ViewAxes axes;

private:
    std::array<double, 6> sums_{};
};

// From the front, unless the side or a raised view shows much more.
std::optional<ViewAxes> choose_direction(const Subject& subject, const Timeline& timeline) {
    constexpr double kClearlyMore = 1.5;
    std::array<Spread, 3> views = {Spread({0, 0, 1}), Spread({1, 0, 0}), Spread({0, 0.8, 0.6})};
    bool is_anything_visible = false;
    for_each_visible(subject, timeline, [&](const Sprite& sprite, double half_size) {
        is_anything_visible = true;
        for (Spread& view : views)
            view.add(sprite.position, half_size, half_size * std::clamp(sprite.opacity, 0.01F, 1.0F));
    });
    if (!is_anything_visible) return std::nullopt;
    const Spread* best = views.data();
    for (const Spread& view : views) best = view.area() > kClearlyMore * best->area() ? &view : best;
    return best->axes;
}

// The two planes that bound the view along one axis of the picture, each pushed out until it touches a
// sprite. They lean by `slope` for each unit of depth, which is 0 for an orthographic camera.
struct Wedge {
    void add(double across, double towards_eye, double half_size) {
        low = std::min(low, across - half_size - slope * towards_eye);
        high = std::max(high, across + half_size + slope * towards_eye);
    }

    double middle() const { return (low + high) / 2; }
    double width() const { return high - low; }
    double apex() const { return width() / (2 * slope); }

    double slope;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
};

// The share of a side that the effect may fill. The rest is for filtering, here and where the sheet is used.
double usable_share(std::uint32_t pixels) {
    return std::clamp(1 - 5.0 / pixels, 0.8, 0.96);
}

// Rounds to about a ten-thousandth of `scale`, in decimal.
double rounded(double value, double scale) {
    double unit = 1;
    while (scale * unit < 3000 && unit < 1e12) unit *= 10;
    return std::round(value * unit) / unit + 0.0;
}

Vec3 rounded(Vec3 point, double scale) {
    return {rounded(point.x, scale), rounded(point.y, scale), rounded(point.z, scale)};
}

}  // namespace

std::optional<Camera> frame_effect(const Subject& subject, const Timeline& timeline, const Camera& lens,
                                   Size size) {
    const std::optional<ViewAxes> axes = choose_direction(subject, timeline);
    if (!axes) return std::nullopt;
    const double aspect = static_cast<double>(size.width) / size.height;
    const double slope = lens.ortho_height ? 0 : tan_of_half(lens.fov);
    Wedge across{slope * aspect * usable_share(size.width)};
    Wedge up{slope * usable_share(size.height)};
    Wedge along{0};
    for_each_visible(subject, timeline, [&](const Sprite& sprite, double half_size) {
        const double towards_eye = dot(sprite.position, axes->back);
        across.add(dot(sprite.position, axes->right), towards_eye, half_size);
        up.add(dot(sprite.position, axes->up), towards_eye, half_size);
        along.add(towards_eye, 0, 0);
    });

    Camera camera = lens;
    const double height =
        std::max(up.width() / usable_share(size.height), across.width() / usable_share(size.width) / aspect);
    const double eye = lens.ortho_height ? along.high + height : std::max(across.apex(), up.apex());
    const double distance = eye - along.middle();
    const Vec3 target = axes->right * across.middle() + axes->up * up.middle() + axes->back * along.middle();
    camera.target = rounded(target, distance);
    camera.eye = rounded(target + axes->back * distance, distance);
    if (lens.ortho_height) camera.ortho_height = rounded(height, height);
    if (const double nearest = (eye - along.high) / 2; nearest < camera.near)
        camera.near = rounded(nearest, nearest);
    camera.far = std::max(camera.far, std::ceil(2 * (eye - along.low)));
    return camera;
}

bool is_clipped(const DrawList& sprites, const View& view) {
    return std::any_of(sprites.begin(), sprites.end(), [&](const Sprite& sprite) {
        const double extent = half_extent(sprite, kPlainToSee);
        const View::Point centre = view.project(sprite.position);
        const double half = extent * side_in_view(sprite, view, centre);
        const bool is_inside = centre.x >= half && centre.x + half <= view.size().width && centre.y >= half &&
                               centre.y + half <= view.size().height;
        return extent > 0 && !(is_inside && view.is_within_depth(centre.depth));
    });
}

std::string camera_flags(const Camera& camera) {
    const auto point = [](Vec3 at) { return fmt::format("{},{},{}", at.x, at.y, at.z); };
    std::string flags = fmt::format("--camera={} --look-at={}", point(camera.eye), point(camera.target));
    flags += camera.ortho_height ? fmt::format(" --ortho {}", *camera.ortho_height)
                                 : fmt::format(" --fov {}", camera.fov);
    if (camera.near != Camera().near) flags += fmt::format(" --near {}", camera.near);
    if (camera.far != Camera().far) flags += fmt::format(" --far {}", camera.far);
    return flags;
}

}  // namespace nebula
