#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/effect/css_colour.hpp"
#include "libnebula/effect/module_readers.hpp"

namespace nebula::modules {
namespace {

using namespace contracts;

// A field that holds a bare value, a Constant, or another distribution.
struct Value {
    Value(const Fields& of, std::string_view field, std::initializer_list<const Type*> allowed)
        : owner(of),
          name(field),
          bare(of.is_set(field) ? of.raw(field) : nullptr),
          pointer(of.pointer(field)) {
        if (find_member(bare, "type") == nullptr) return;
        bare = nullptr;
        const Type* named =
            owner.object(name, kTyped).type("type", allowed, fmt::format("distribution for {}", name));
        if (named == nullptr) return;
        fields.emplace(owner.object(name, *named));
        if (named != &kConstant) return;
        bare = fields->raw("value");
        pointer = fields->pointer("value");
    }

    bool is(const Type& type) const { return fields && &fields->type() == &type; }
    Range range(std::string_view from, std::string_view to) const {
        return {fields->number(from), fields->number(to)};
    }
    Point point(std::string_view x, std::string_view y) const {
        return {fields->number(x), fields->number(y)};
    }
    void refuse(std::string_view expected) const {
        Diagnostic refusal = wrong_type(*bare, name, expected, pointer);
        if (bare->is_object() && !fields) refusal.fix = "a distribution needs its \"type\"";
        owner.found().push_back(std::move(refusal));
    }

    const Fields& owner;
    std::string_view name;
    const Json* bare;
    std::string pointer;
    std::optional<Fields> fields;
};

Scatter read_shape(const Value& value) {
    const auto is_edge = [&] { return kAreaModes.at(value.fields->choice("mode")) == "edge"; };
    if (value.is(kRange)) return Line{value.point("min", "min"), value.point("max", "max")};
    if (value.is(kLineSegment)) return Line{value.point("x0", "y0"), value.point("x1", "y1")};
    if (value.is(kCircleArea))
        return Circle{value.point("centerX", "centerY"), value.fields->number("radius"), is_edge()};
    if (!value.is(kConeDirection))
        return Box{value.range("minX", "maxX"), value.range("minY", "maxY"), value.is(kBoxArea) && is_edge()};
    const auto [direction, half] = value.point("directionAngle", "halfAngle");
    return Cone{{direction - half, direction + half}, value.range("minSpeed", "maxSpeed")};
}

Scatter read_scatter(const Fields& owner, std::string_view name) {
    const bool is_scale = name == "scale";
    const Value value =
        is_scale
            ? Value(owner, name,
                    {&kConstant, &kRange, &kVectorRange, &kConeDirection, &kCircleArea, &kBoxArea,
                     &kLineSegment})
            : Value(owner, name,
                    {&kConstant, &kVectorRange, &kConeDirection, &kCircleArea, &kBoxArea, &kLineSegment});
    if (value.fields && !value.is(kConstant)) return read_shape(value);
    if (const auto pair = numbers_in(value.bare); pair.size() == 2) return Point{pair[0], pair[1]};
    if (value.bare != nullptr && value.bare->is_number() && is_scale) return Point{*value.bare, *value.bare};
    if (value.bare != nullptr)
        value.refuse(is_scale ? "a number, [x, y] or a distribution" : "[x, y] or a distribution");
    return is_scale ? Point{1, 1} : Point{};
}

// The fourth argument of rgba() or hsla(). It is 1 where there is none.
std::optional<double> alpha_argument(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(0, text.find(')')), ',');
    if (parts.size() != 4) return 1;
    const std::string_view part = trim(parts[3]);
    double alpha = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), alpha);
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
    const Value value(owner, name, {&kConstant});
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
    const Value value(owner, name, {&type});
    if (!value.fields && value.bare == nullptr) return;
    const Fields& holder = value.fields ? *value.fields : owner;
    const std::string_view key = value.fields ? "keys" : name;
    if (holder.is_set(key) && *holder.raw(key) == Json::array())
        holder.report(codes::kEmptyCurve, key, fmt::format("this {} has no keys", name),
                      "give it at least one");
    for (const Fields& item : holder.items(key, key_type)) visit(item);
}

void sort_keys(Curve& curve) {
    std::stable_sort(curve.keys.begin(), curve.keys.end(),
                     [](Curve::Key a, Curve::Key b) { return a.t < b.t; });
}

}  // namespace

Range read_range(const Fields& owner, std::string_view name) {
    const Value value(owner, name, {&kConstant, &kRange});
    if (value.is(kRange)) return value.range("min", "max");
    if (value.bare != nullptr && value.bare->is_number()) return {*value.bare, *value.bare};
    if (value.bare != nullptr) value.refuse("a number or a Range");
    return {owner.fallback(name), owner.fallback(name)};
}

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
