#include "libnebula/draw/buffers/surface.hpp"

namespace nebula {
namespace {

using enum BlendFactor;

struct ShadedBlend {
    Blend blend;
    std::uint32_t style;
};

// A GPU cannot read what it draws over, so two of these are near and not exact: Lighten where alpha is below
// 1, and Overlay over what is brighter than half.
ShadedBlend for_blend_mode(BlendEquation mode) {
    constexpr std::uint32_t kWeighs = DrawRecord::kWeighsByAlpha;
    if (mode == BlendEquation::multiply) return {{target, one_minus_source_alpha}, kWeighs};
    if (mode == BlendEquation::multiply_by_inverse) return {{zero, one_minus_source}, kWeighs};
    if (mode == BlendEquation::screen) return {{one_minus_target, one}, kWeighs};
    if (mode == BlendEquation::lighten) return {{one, one, BlendEquation::max}, kWeighs};
    return {{target, source}, DrawRecord::kFadesToGrey};
}

// Added light is a painted layer that hides nothing.
ShadedBlend shaded(const Blend& blend, bool is_target_opaque) {
    if (blend.equation > BlendEquation::max) return for_blend_mode(blend.equation);
    const bool is_usual = blend.equation == BlendEquation::add &&
                          (blend.source == one || blend.source == source_alpha) &&
                          (blend.target == one || blend.target == one_minus_source_alpha);
    if (!is_usual) return {blend, 0};

    const std::uint32_t weight = blend.source == source_alpha ? DrawRecord::kWeighsByAlpha : 0;
    if (blend.target != one || !is_target_opaque) return {{one, blend.target}, weight};
    return {{one, one_minus_source_alpha}, weight | DrawRecord::kHidesNothing};
}

std::uint32_t style_of(const Material& material) {
    return (material.shrinks_with_distance ? 0 : DrawRecord::kKeepsSize) |
           (material.has_soft_edge ? DrawRecord::kSoftEdge : 0) |
           (material.is_plain ? DrawRecord::kPlain : 0) |
           (material.skips_encoding ? DrawRecord::kUnencoded : 0);
}

std::array<float, 4> blend_colour_of(const Material& material, const Blend& blend) {
    if (blend.source < constant && blend.target < constant) return {};
    const auto [red, green, blue] = material.blend_colour;
    return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue),
            static_cast<float>(material.blend_alpha)};
}

}  // namespace

Surface surface_of(const Material& material, const Blend& blend, DrawTarget frame) {
    const auto [gpu, style] = shaded(blend, frame.is_opaque);
    return {{.equation = static_cast<std::uint32_t>(gpu.equation),
             .source_factor = static_cast<std::uint32_t>(gpu.source),
             .target_factor = static_cast<std::uint32_t>(gpu.target),
             .tests_depth = material.tests_depth ? 1U : 0U,
             .writes_depth = material.writes_depth && frame.needs_depth ? 1U : 0U,
             .blend_colour = blend_colour_of(material, gpu)},
            style | style_of(material)};
}

}  // namespace nebula
