#include "libnebula/kinds/classic/read_material.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/effect/css_colour.hpp"

namespace nebula::classic {
namespace {

enum class Mode { additive, normal, none, subtractive, multiply, custom, unknown };

double decoded(double srgb) {
    return srgb < 0.04045 ? srgb / 12.92 : exact::pow((srgb + 0.055) / 1.055, 2.4);
}

// three leaves a colour as it is when it cannot read the new one.
Rgb read_colour(const Fields& fields, std::string_view name, Rgb absent, Rgb unreadable) {
    const Json* value = fields.raw(name);
    if (value == nullptr) return absent;
    std::optional<Rgb> srgb;
    if (value->is_number()) srgb = rgb_of(to_int32(std::floor(value->get<double>())));
    if (value->is_string()) srgb = parse_css_colour(value->get_ref<const std::string&>());
    if (!srgb) return unreadable;
    // three began to decode colours in the release in which it began to encode its output.
    if (!fields.browser().has(Trait::encodes_output)) return *srgb;
    return {decoded(srgb->r), decoded(srgb->g), decoded(srgb->b)};
}

template <typename Enum>
Enum read_constant(const Fields& fields, std::string_view name, Enum first, Enum last) {
    const double value = fields.number(name);
    if (value >= static_cast<int>(first) && value <= static_cast<int>(last))
        return static_cast<Enum>(static_cast<int>(value));
    fields.report_type(name, "one of three's constants, from " + std::to_string(static_cast<int>(first)));
    return first;
}

Mode read_mode(const Fields& fields) {
    const Json* value = fields.raw("blending");
    if (!is_truthy(value)) return Mode::additive;
    if (!value->is_string()) return Mode::unknown;
    return fields.choice("blending",
                         {{"AdditiveBlending", Mode::additive},
                          {"NormalBlending", Mode::normal},
                          {"NoBlending", Mode::none},
                          {"SubtractiveBlending", Mode::subtractive},
                          {"MultiplyBlending", Mode::multiply},
                          {"CustomBlending", Mode::custom}},
                         Mode::unknown);
}

Blend blend_for(Mode mode, bool is_premultiplied, const Fields& fields) {
    using enum BlendFactor;
    const BlendFactor weight = is_premultiplied ? one : source_alpha;
    if (mode == Mode::additive) return {weight, one};
    if (mode == Mode::none) return kOverwrite;
    const Browser& browser = fields.browser();
    if (mode == Mode::subtractive) {
        const bool draws_black = is_premultiplied && !browser.has(Trait::subtracts_premultiplied);
        return {zero, draws_black ? zero : one_minus_source};
    }
    if (mode == Mode::multiply)
        return browser.has(Trait::needs_premultiplied_blends) ? Blend{target, one_minus_source_alpha}
                                                              : Blend{zero, source};
    if (mode != Mode::custom) return {weight, one_minus_source_alpha};
    return {read_constant(fields, "blendSrc", zero, one_minus_constant_alpha),
            read_constant(fields, "blendDst", zero, one_minus_constant_alpha),
            read_constant(fields, "blendEquation", BlendEquation::add, BlendEquation::max)};
}

}  // namespace

Material read_material(const Fields& fields, bool has_alpha_behaviour) {
    constexpr double kBackSide = 1;
    Material material;
    material.skips_encoding = !fields.browser().has(Trait::encodes_output);
    material.colour = read_colour(fields, "color", {1, 0, 0}, {1, 1, 1});
    material.blend_colour = read_colour(fields, "blendColor", {}, {});
    material.blend_alpha = fields.number("blendAlpha");
    material.opacity = fields.number("opacity");
    material.alpha_test = fields.number("alphaTest");
    material.is_visible =
        fields.boolean("visible") && fields.boolean("colorWrite") && fields.number("side") != kBackSide;
    material.is_transparent = fields.boolean("transparent") || has_alpha_behaviour;
    material.tests_depth = fields.boolean("depthTest");
    material.writes_depth = fields.boolean("depthWrite");
    material.shrinks_with_distance = fields.boolean("sizeAttenuation");

    Mode mode = read_mode(fields);
    if ((mode == Mode::normal || mode == Mode::unknown) && !material.is_transparent) mode = Mode::none;
    const bool is_premultiplied = fields.boolean("premultipliedAlpha");
    material.blend = blend_for(mode, is_premultiplied, fields);
    if (mode == Mode::none) material.blending = Material::Blending::off;
    if ((mode == Mode::subtractive || mode == Mode::multiply) && !is_premultiplied &&
        fields.browser().has(Trait::needs_premultiplied_blends)) {
        material.blending = Material::Blending::left_over;
        fields.report(codes::kBlendRejected, "blending",
                      "three rejects this mode, and draws with the blend of the sprite before",
                      "add \"premultipliedAlpha\": true");
    }
    return material;
}

}  // namespace nebula::classic
