// The pixel loop of a strip.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/raster/draw_triangle.cpp"
#include <hwy/foreach_target.h>

#include <cmath>
#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/raster/shading-inl.hpp"
#include "libnebula/raster/triangle.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::raster::HWY_NAMESPACE {

// Half a sine across the strip, in RibbonRenderer's 64 steps.
const std::array<float, 64>& soft_edge_steps() {
    static const auto steps = [] {
        std::array<float, 64> all_steps{};
        for (std::size_t i = 0; i < all_steps.size(); ++i)
            all_steps[i] = static_cast<float>(
                std::round(exact::sin(static_cast<double>(i) / 63 * std::numbers::pi) * 255) / 255);
        return all_steps;
    }();
    return steps;
}

// Lanes outside the triangle may hold anything, and must still give an index in range.
HWY_INLINE V unit(V value) {
    return hn::Min(hn::IfThenElseZero(value > all(0), value), all(1));
}

HWY_INLINE V encoded(V linear) {
    const V curved = encoded_power(linear) * all(1.055F * 255) - all(0.055F * 255);
    return hn::IfThenElse(linear <= all(static_cast<float>(kEncodeKnee * 255)), linear * all(12.92F),
                          hn::Min(curved, all(255)));
}

HWY_INLINE std::array<V, 4> sample_level(const TextureLevel& level, int planes, V u, V v) {
    std::array<V, 4> texel = {all(255), all(255), all(255), all(255)};
    if (planes == 0 && level.alpha.empty()) return texel;
    const Sampler sampler(level, u, v);
    for (std::size_t part = 0; planes > 0 && part < 3; ++part)
        texel[part] = part == 0 || planes > 1 ? sampler.of(level.colour[part]) : texel[0];
    if (!level.alpha.empty()) texel[3] = sampler.of(level.alpha);
    return texel;
}

// Within half a texel of either end, a tile blends into the next one.
HWY_INLINE std::array<V, 4> sample_tile(const Triangle& triangle, const TextureLevel& level, V u, V v) {
    std::array<V, 4> texel = sample_level(level, triangle.colour_planes, u, v);
    if (!triangle.tiles) return texel;
    const V share =
        hn::Max(all(0.5F) - hn::Min(u, all(1) - u) * all(static_cast<float>(level.width)), all(0));
    const std::array<V, 4> other =
        sample_level(level, triangle.colour_planes, hn::IfThenElseZero(u < all(0.5F), all(1)), v);
    for (std::size_t part = 0; part < 4; ++part) texel[part] = mix(texel[part], other[part], share);
    return texel;
}

HWY_INLINE Fragment shade(const Triangle& triangle, const float* soft_edge, V x, float y) {
    const auto ramp_at = [&](std::size_t value) HWY_ATTR {
        const Ramp& ramp = triangle.ramps[value];
        return all(ramp.a) * x + all(ramp.b * y + ramp.c);
    };
    const V distance = all(1) / ramp_at(Triangle::nearness);
    const V u = unit(ramp_at(Triangle::u) * distance), v = unit(ramp_at(Triangle::v) * distance);
    std::array<V, 4> texel = sample_tile(triangle, *triangle.mipmaps.levels[0], u, v);
    if (triangle.mipmaps.levels[1] != nullptr) {
        const std::array<V, 4> coarse = sample_tile(triangle, *triangle.mipmaps.levels[1], u, v);
        for (std::size_t part = 0; part < 4; ++part)
            texel[part] = mix(texel[part], coarse[part], all(triangle.mipmaps.mix));
    }
    V alpha = ramp_at(Triangle::alpha) * distance * texel[3] * all(1 / 255.0F);
    if (soft_edge != nullptr)
        alpha = alpha *
                hn::GatherIndex(Floats(), soft_edge, hn::ConvertTo(Ints(), hn::Min(v * all(64), all(63))));
    Fragment fragment{{}, unit(alpha), unit(alpha), ramp_at(Triangle::depth) * distance};
    const bool is_plain = triangle.material->is_plain;
    for (std::size_t part = 0; part < 3; ++part) {
        const V own = is_plain && triangle.colour_planes > 0 ? texel[part] / hn::Max(texel[3], all(0.01F))
                                                             : texel[part] * all(1 / 255.0F);
        const V colour = unit(ramp_at(part) * distance * own) * all(255);
        fragment.colour[part] = is_plain || triangle.material->skips_encoding ? colour : encoded(colour);
    }
    return fragment;
}

template <typename Blender>
void draw_rows(const Triangle& triangle, Run rows, Band& band, const Blender blender) {
    const float* soft_edge = triangle.material->has_soft_edge ? soft_edge_steps().data() : nullptr;
    const auto centre = static_cast<float>(triangle.centre.x - 0.5);
    const PerRow<Run> runs = triangle.coverage.columns(rows, band.width);
    for (int row = rows.first; row < rows.end; ++row) {
        const Run run = runs[row - rows.first];
        const auto y = static_cast<float>(row + 0.5 - triangle.centre.y);
        for (int column = run.first; column < run.end; column += kLanes) {
            const V columns = hn::Iota(Floats(), 0.0F) + all(static_cast<float>(column));
            blender(shade(triangle, soft_edge, columns - all(centre), y),
                    columns < all(static_cast<float>(run.end)), band.row(row) + column);
        }
    }
}

void draw_triangle(const Triangle& triangle, Run rows, Band& band) {
    const Material& material = *triangle.material;
    const Blend& blend = material.blending == Material::Blending::off ? kOverwrite : material.blend;
    if (!band.has_depth && blend == kAdditiveBlend)
        return draw_rows(triangle, rows, band, AddLight{band.stride});
    draw_rows(triangle, rows, band, GeneralBlend(material, blend, band));
}

}  // namespace nebula::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::raster {

void draw_triangle(const Triangle& triangle, Run rows, Band& band) {
    NEBULA_DISPATCH(draw_triangle)(triangle, rows, band);
}

}  // namespace nebula::raster
#endif
