#include "libnebula/kinds/modules/distributions.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "libnebula/core/read_double.hpp"
#include "libnebula/core/sorting.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/effect/css_colour.hpp"

namespace nebula::modules {
namespace {

using namespace contracts;

Vec2 point_in(const Distribution& value, std::string_view x, std::string_view y) {
    return {value.fields->number(x), value.fields->number(y)};
}

Scatter read_scale_range(const Distribution& value) {
    return Line{point_in(value, "min", "min"), point_in(value, "max", "max")};
}

Scatter read_line(const Distribution& value) {
    return Line{point_in(value, "x0", "y0"), point_in(value, "x1", "y1")};
}

Scatter read_circle(const Distribution& value) {
    return Circle{point_in(value, "centerX", "centerY"), value.fields->number("radius"),
                  value.fields->choice("mode") == "edge"};
}

Scatter read_vector_range(const Distribution& value) {
    return Box{value.range("minX", "maxX"), value.range("minY", "maxY")};
}

Scatter read_box(const Distribution& value) {
    return Box{value.range("minX", "maxX"), value.range("minY", "maxY"),
               value.fields->choice("mode") == "edge"};
}

Scatter read_cone(const Distribution& value) {
    const auto [direction, half] = point_in(value, "directionAngle", "halfAngle");
    return Cone{{direction - half, direction + half}, value.range("minSpeed", "maxSpeed")};
}

constexpr TypeReader<Scatter(const Distribution&)> kShapeReaders[] = {
    {&kRange, read_scale_range},        {&kLineSegment, read_line}, {&kCircleArea, read_circle},
    {&kVectorRange, read_vector_range}, {&kBoxArea, read_box},      {&kConeDirection, read_cone},
};

Scatter read_scatter(const Fields& owner, std::string_view name) {
    const bool is_scale = name == "scale";
    const Distribution value = is_scale ? Distribution(owner, name,
                                                       {&kConstant, &kRange, &kVectorRange, &kConeDirection,
                                                        &kCircleArea, &kBoxArea, &kLineSegment})
                                        : Distribution(owner, name,
                                                       {&kConstant, &kVectorRange, &kConeDirection,
                                                        &kCircleArea, &kBoxArea, &kLineSegment});
    if (value.fields && !value.is(kConstant)) return reader_for(value.fields->type(), kShapeReaders)(value);
    if (const auto pair = numbers_in(value.bare); pair.size() == 2) return Vec2{pair[0], pair[1]};
    if (value.bare != nullptr && value.bare->is_number() && is_scale) return Vec2{*value.bare, *value.bare};
    if (value.bare != nullptr)
        value.refuse(is_scale ? "a number, [x, y] or a distribution" : "[x, y] or a distribution");
    return is_scale ? Vec2{1, 1} : Vec2{};
}

// The fourth argument of rgba() or hsla(). It is 1 where there is none.
std::optional<double> alpha_argument(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(0, text.find(')')), ',');
    if (parts.size() != 4) return 1;
    const std::string_view part = trim(parts[3]);
    double alpha = 0;
    const auto [end, error] = read_double(part, alpha);
    const std::string_view unit(end, part.data() + part.size());
    if (error != std::errc() || !std::isfinite(alpha) || !(unit.empty() || unit == "%")) return std::nullopt;
    return std::clamp(unit.empty() ? alpha : alpha / 100, 0.0, 1.0);
}

// three's reader of CSS colours drops their alpha, which a module needs.
std::optional<Colour> parse_css_with_alpha(std::string_view text) {
    if (to_lower(text) == "transparent") return Colour{};
    std::optional<double> alpha = alpha_argument(text);
    if (text.starts_with('#') && (text.size() == 5 || text.size() == 9)) {
        const std::size_t digits = text.size() / 4;
        const int high = hex_value(text[text.size() - digits]), low = hex_value(text.back());
        if (high < 0 || low < 0) return std::nullopt;
        alpha = (high * 16 + low) / 255.0;
        text.remove_suffix(digits);
    }
    const std::optional<Rgb> rgb = parse_css_colour(text);
    if (!rgb || !alpha) return std::nullopt;
    return Colour{std::round(rgb->r * 255), std::round(rgb->g * 255), std::round(rgb->b * 255), *alpha};
}

Colour read_colour(const Fields& owner, std::string_view name) {
    const Distribution value(owner, name, {&kConstant});
    Colour colour{255, 255, 255, 1};
    if (value.bare == nullptr) return colour;
    const std::optional<Colour> css =
        value.bare->is_string() ? parse_css_with_alpha(value.bare->get<std::string>()) : std::nullopt;
    if (css) return *css;
    const std::vector<double> parts = numbers_in(value.bare);
    if (parts.size() != 3 && parts.size() != 4) value.refuse("[r, g, b, a] or a CSS colour");
    std::copy_n(parts.begin(), std::min(parts.size(), colour.size()), colour.begin());
    if (*std::min_element(colour.begin(), colour.end()) < 0 ||
        *std::max_element(colour.begin(), colour.end()) > 255 || colour[3] > 1) {
        owner.found().push_back(
            diagnose(codes::kBadValue, "r, g and b run from 0 to 255, and a from 0 to 1", {}, value.pointer));
    }
    return colour;
}

// Gives `visit` each key. Reading then sorts them.
void read_keys(const Fields& owner, std::string_view name, const Type& type, const Type& key_type,
               const std::function<void(const Fields&)>& visit) {
    const Distribution value(owner, name, {&type});
    if (!value.fields && value.bare == nullptr) return;
    const Fields& holder = value.fields ? *value.fields : owner;
    const std::string_view key = value.fields ? "keys" : name;
    if (holder.is_set(key) && *holder.raw(key) == Json::array())
        holder.report(codes::kEmptyCurve, key, fmt::format("this {} has no keys", name),
                      "give it at least one");
    for (const Fields& item : holder.items(key, key_type)) visit(item);
}

void sort_keys(Curve& curve) {
    sort_by_number(curve.keys, [](Curve::Key key) { return key.t; });
}

}  // namespace

Newborn read_newborn(const Fields& spawner) {
    return {read_range(spawner, "lifetime"),   read_scatter(spawner, "position"),
            read_scatter(spawner, "velocity"), read_scatter(spawner, "scale"),
            read_range(spawner, "rotation"),   read_range(spawner, "rotationSpeed"),
            read_colour(spawner, "tint"),      read_range(spawner, "textureIndex")};
}

Curve read_curve(const Fields& owner) {
    Curve curve;
    read_keys(owner, "curve", kCurve, kCurveKey, [&](const Fields& key) {
        curve.keys.push_back({key.number("t"), key.number("v")});
    });
    sort_keys(curve);
    return curve;
}

Gradient read_gradient(const Fields& owner) {
    Gradient gradient;
    read_keys(owner, "gradient", kGradient, kGradientKey, [&](const Fields& key) {
        const double t = key.number("t");
        const Colour colour = read_colour(key, "color");
        for (std::size_t part = 0; part < colour.size(); ++part)
            gradient[part].keys.push_back({t, colour[part]});
    });
    std::for_each(gradient.begin(), gradient.end(), sort_keys);
    return gradient;
}

}  // namespace nebula::modules
