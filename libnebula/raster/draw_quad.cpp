// The pixel loop of a sprite.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/raster/draw_quad.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/raster/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::raster::HWY_NAMESPACE {

// The quad's values are copied here, where the compiler can see that storing pixels leaves them alone.
template <int ColourPlanes, bool SkipsEncoding>
class Shader {
public:
    HWY_INLINE explicit Shader(const Quad& quad)
        : fine_(*quad.mipmaps.levels[0]),
          coarse_(quad.mipmaps.levels[1]),
          level_mix_(quad.mipmaps.mix),
          tint_(quad.colour),
          encoded_tint_(quad.encoded_tint),
          opacity_(quad.opacity / 255),
          depth_(quad.depth),
          is_plain_(quad.material->is_plain) {}

    HWY_INLINE Fragment shade(V u, V v) const {
        std::array<V, 4> texel = sample(fine_, u, v);
        if (coarse_ != nullptr) {
            const std::array<V, 4> coarse = sample(*coarse_, u, v);
            for (int plane = 0; plane < ColourPlanes; ++plane)
                texel[plane] = mix(texel[plane], coarse[plane], all(level_mix_));
            texel[3] = mix(texel[3], coarse[3], all(level_mix_));
        }
        const V alpha = texel[3] * all(opacity_);
        return {SkipsEncoding ? tinted(texel) : encode(texel), hn::Min(alpha, all(1)), alpha, all(depth_)};
    }

private:
    HWY_INLINE static std::array<V, 4> sample(const TextureLevel& level, V u, V v) {
        const Sampler sampler(level, u, v);
        std::array<V, 4> texel = {all(255), all(255), all(255), all(255)};
        for (int plane = 0; plane < ColourPlanes; ++plane) texel[plane] = sampler.of(level.colour[plane]);
        if (!level.alpha.empty()) texel[3] = sampler.of(level.alpha);
        return texel;
    }

    HWY_INLINE std::array<V, 3> tinted(const std::array<V, 4>& texel) const {
        std::array<V, 3> colour;
        for (int part = 0; part < 3; ++part)
            colour[part] = hn::Min(texel[ColourPlanes > 1 ? part : 0] * all(tint_[part]), all(255));
        return colour;
    }

    HWY_INLINE std::array<V, 3> encode(const std::array<V, 4>& texel) const {
        std::array<V, 3> colour = {all(encoded_tint_[0] * 255), all(encoded_tint_[1] * 255),
                                   all(encoded_tint_[2] * 255)};
        if (ColourPlanes > 0 && is_plain_) {
            const V unpremultiply = all(1) / hn::Max(texel[3], all(0.01F));
            for (int part = 0; part < 3; ++part)
                colour[part] =
                    colour[part] * hn::Min(texel[ColourPlanes > 1 ? part : 0] * unpremultiply, all(1));
        } else if constexpr (ColourPlanes > 0) {
            V power = encoded_power(texel[0]);
            for (int part = 0; part < 3; ++part) {
                if (ColourPlanes > 1 && part > 0) power = encoded_power(texel[part]);
                const V linear = texel[ColourPlanes > 1 ? part : 0] * all(tint_[part]);
                const V curved = power * all(encoded_tint_[part] * (1.055F * 255)) - all(0.055F * 255);
                colour[part] = hn::IfThenElse(linear <= all(static_cast<float>(kEncodeKnee * 255)),
                                              linear * all(12.92F), hn::Min(curved, all(255)));
            }
        }
        return colour;
    }

    const TextureLevel& fine_;
    const TextureLevel* coarse_;
    float level_mix_;
    std::array<float, 3> tint_;
    std::array<float, 3> encoded_tint_;
    float opacity_;
    float depth_;
    bool is_plain_;
};

template <int ColourPlanes, bool SkipsEncoding, typename Blender>
void draw_rows(const Quad& quad, Run rows, Band& band, const Blender blender) {
    const Shader<ColourPlanes, SkipsEncoding> shader(quad);
    const Ramp u = quad.u, v = quad.v, diagonal = quad.diagonal;
    const V bend_u = all(quad.bend_u), bend_v = all(quad.bend_v);
    const auto centre = static_cast<float>(quad.centre_x - 0.5);
    for (int row = rows.first; row < rows.end; ++row) {
        const Run run = quad.columns(row, band.width);
        const auto y = static_cast<float>(row + 0.5 - quad.centre_y);
        const V row_u = all(u.b * y + u.c), row_v = all(v.b * y + v.c),
                row_diagonal = all(diagonal.b * y + diagonal.c);
        float* const pixels = band.row(row);
        V columns = hn::Iota(Floats(), 0.0F) + all(static_cast<float>(run.first));
        for (int column = run.first; column < run.end; column += kLanes, columns = columns + all(kLanes)) {
            const V x = columns - all(centre);
            const V beyond = hn::Max(all(diagonal.a) * x + row_diagonal, all(0));
            const Fragment fragment =
                shader.shade(all(u.a) * x + row_u + bend_u * beyond, all(v.a) * x + row_v + bend_v * beyond);
            blender(fragment, columns < all(static_cast<float>(run.end)), pixels + column);
        }
    }
}

template <int ColourPlanes, bool SkipsEncoding>
void draw_blended(const Quad& quad, Run rows, Band& band) {
    const bool is_plain = !band.has_depth && quad.material->alpha_test <= 0;
    if (is_plain && quad.blend == kAdditiveBlend)
        return draw_rows<ColourPlanes, SkipsEncoding>(quad, rows, band, AddLight{band.stride});
    if (is_plain && quad.blend == kNormalBlend) {
        return draw_rows<ColourPlanes, SkipsEncoding>(quad, rows, band,
                                                      PaintOver{band.stride, band.has_coverage});
    }
    draw_rows<ColourPlanes, SkipsEncoding>(quad, rows, band, GeneralBlend(*quad.material, quad.blend, band));
}

template <int ColourPlanes>
void draw_with_planes(const Quad& quad, Run rows, Band& band) {
    if (quad.material->skips_encoding) return draw_blended<ColourPlanes, true>(quad, rows, band);
    draw_blended<ColourPlanes, false>(quad, rows, band);
}

void draw_quad(const Quad& quad, Run rows, Band& band) {
    if (quad.colour_planes == 0) return draw_with_planes<0>(quad, rows, band);
    if (quad.colour_planes == 1) return draw_with_planes<1>(quad, rows, band);
    draw_with_planes<3>(quad, rows, band);
}

}  // namespace nebula::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::raster {

void draw_quad(const Quad& quad, Run rows, Band& band) {
    NEBULA_DISPATCH(draw_quad)(quad, rows, band);
}

}  // namespace nebula::raster
#endif
