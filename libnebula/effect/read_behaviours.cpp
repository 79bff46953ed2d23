#include <nlohmann/json.hpp>

#include "libnebula/effect/readers.hpp"

namespace nebula {
namespace {

using namespace behaviour;
using Rule = decltype(Behaviour::rule);

// three-nebula multiplies every force by this.
constexpr double kForceScale = 100;

Fade<Span> read_fade(const Fields& fields, std::string_view from, std::string_view to) {
    return {fields.span(from), fields.is_set(to) ? std::optional(fields.span(to)) : std::nullopt};
}

Scale read_scale(const Fields& fields) {
    Scale scale{read_fade(fields, "scaleA", "scaleB")};
    if (scale.from.from == 0) scale.from = {1, 1};
    return scale;
}

Color read_color(const Fields& fields) {
    return {{read_palette(fields, "colorA"),
             fields.is_set("colorB") ? std::optional(read_palette(fields, "colorB")) : std::nullopt}};
}

Attraction read_attraction(const Fields& fields, double sign) {
    return {fields.vector(), fields.number("force") * kForceScale * sign, fields.number("radius")};
}

CrossZone read_cross_zone(const Fields& fields) {
    return {read_zone(fields, fields.raw("zoneParams"), fields.pointer("zoneParams")),
            static_cast<Crossing>(fields.choice("crossType"))};
}

// The mode depends on which axes are given.
Rotate read_rotate(const Fields& fields) {
    const auto is = [&](const char* axis, const char* word) {
        return fields.is_set(axis) && *fields.raw(axis) == word;
    };
    const auto degrees = [&](const char* axis) {
        if (is(axis, "random") || is(axis, "same")) return double{NAN};
        return fields.is_set(axis) ? fields.number(axis) : 0;
    };
    if (fields.raw("x") == nullptr || is("x", "same")) return {Rotate::Mode::follow_velocity};
    const Vec3 spin = Vec3{degrees("x"), degrees("y"), degrees("z")} * (kBrowserPi / 180);
    if (!fields.is_set("y")) return {Rotate::Mode::set, {}, is("x", "random")};
    if (fields.raw("z") == nullptr) return {Rotate::Mode::between, {}, is("x", "random"), is("y", "random")};
    return {Rotate::Mode::spin, spin};
}

Spring read_spring(const Fields& fields) {
    const double stiffness = fields.number("spring");
    return {fields.vector(), stiffness != 0 ? stiffness : 0.1};
}

Vortex read_vortex(const Fields& fields) {
    return {fields.vector(), normalized(fields.vector("axisX", "axisY", "axisZ")), fields.number("swirl"),
            fields.number("pull"), fields.number("falloff")};
}

Rule read_rule(const contracts::Type* type, const Fields& fields) {
    using namespace contracts;
    if (type == &kAlpha) return Alpha{read_fade(fields, "alphaA", "alphaB")};
    if (type == &kScale) return read_scale(fields);
    if (type == &kColor) return read_color(fields);
    if (type == &kForce) return Force{fields.vector("fx", "fy", "fz") * kForceScale};
    if (type == &kGravity) return Force{Vec3{0, -fields.number("gravity"), 0} * kForceScale};
    if (type == &kAttraction) return read_attraction(fields, 1);
    if (type == &kRepulsion) return read_attraction(fields, -1);
    if (type == &kCrossZone) return read_cross_zone(fields);
    if (type == &kRandomDrift) return RandomDrift{fields.vector() * kForceScale, fields.span("delay")};
    if (type == &kRotate) return read_rotate(fields);
    if (type == &kSpring) return read_spring(fields);
    if (type == &kVortex) return read_vortex(fields);
    return CurlNoise{fields.number("scale"), fields.number("strength"),
                     static_cast<std::uint32_t>(to_int32(fields.number("seed")))};
}

Easing read_easing(const Fields& fields) {
    const std::size_t index = fields.choice("easing");
    return index < contracts::kEasings.size() ? static_cast<Easing>(index) : Easing::linear;
}

}  // namespace

std::vector<Behaviour> read_behaviours(const Fields& emitter, std::string_view key) {
    std::vector<Behaviour> behaviours;
    const std::span<const Json> items = emitter.list(key);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Fields item(&items[i], child_pointer(emitter.pointer(key), i), contracts::kItem,
                          emitter.found());
        const contracts::Type* type = item.type("type", contracts::kBehaviours, "behaviour");
        if (type == nullptr) continue;
        const Fields fields = item.object("properties", *type);
        behaviours.push_back({read_rule(type, fields), fields.lifetime("life"), read_easing(fields),
                              fields.boolean("isEnabled"), item.pointer()});
    }
    return behaviours;
}

}  // namespace nebula
