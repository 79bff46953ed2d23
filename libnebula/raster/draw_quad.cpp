// The pixel loop of a sprite.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/raster/draw_quad.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/raster/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::raster::HWY_NAMESPACE {

// Some of a quad's pixels, a vector at a time. Each stage of shading runs over all of them before the next.
// In one long loop the processor would mostly wait, since each stage needs the last one's result.
struct Patch {
    static constexpr std::size_t kCapacity = 256 / kLanes;
    using Values = std::array<V, kCapacity>;

    Values u, v;
    std::array<float*, kCapacity> pixels;
    std::array<int, kCapacity> left_in_row;  // the quad's pixels from this vector's first on
    std::size_t count = 0;
};

// Red, green, blue and alpha. A texture with fewer colour planes leaves the others unset.
using Texels = std::array<Patch::Values, 4>;

// Replaces each index with the table's word. On AMD processors plain loads beat a gather instruction, and
// also what a compiler makes of this loop once it is inlined.
HWY_NOINLINE void look_up(const std::uint32_t* table, std::uint32_t* words, std::size_t vectors) {
    for (; vectors > 0; --vectors, words += kLanes) {
        for (int lane = 0; lane < kLanes; ++lane) words[lane] = table[words[lane]];
    }
}

void sample_level(const TextureLevel& level, int colour_planes, const Patch& patch, Texels& texels) {
    const std::size_t count = patch.count;
    std::array<Sampler, Patch::kCapacity> samplers;
    for (std::size_t i = 0; i < count; ++i) samplers[i] = Sampler(level, patch.u[i], patch.v[i]);
    const auto sample_plane = [&](const TextureLevel::Plane& plane, Patch::Values& values) HWY_ATTR {
        HWY_ALIGN std::array<std::uint32_t, Patch::kCapacity * kLanes> words;
        for (std::size_t i = 0; i < count; ++i) hn::Store(samplers[i].index(), Words(), &words[i * kLanes]);
        look_up(plane.data(), words.data(), count);
        for (std::size_t i = 0; i < count; ++i)
            values[i] = samplers[i].blend(hn::Load(Words(), &words[i * kLanes]));
    };
    for (int plane = 0; plane < colour_planes; ++plane) sample_plane(level.colour[plane], texels[plane]);
    if (!level.alpha.empty()) return sample_plane(level.alpha, texels[3]);
    for (std::size_t i = 0; i < count; ++i) texels[3][i] = all(255);
}

void sample(const Quad& quad, const Patch& patch, Texels& texels) {
    const auto [fine, coarse] = quad.mipmaps.levels;
    sample_level(*fine, quad.colour_planes, patch, texels);
    if (coarse == nullptr) return;
    Texels coarser;
    sample_level(*coarse, quad.colour_planes, patch, coarser);
    const V share = all(quad.mipmaps.mix);
    for (int plane = 0; plane < 4; ++plane) {
        if (plane >= quad.colour_planes && plane < 3) continue;
        for (std::size_t i = 0; i < patch.count; ++i)
            texels[plane][i] = mix(texels[plane][i], coarser[plane][i], share);
    }
}

// The quad's values are copied here, where the compiler can see that storing pixels leaves them alone.
template <int ColourPlanes, bool SkipsEncoding>
class Shader {
public:
    HWY_INLINE explicit Shader(const Quad& quad)
        : tint_(quad.colour),
          encoded_tint_(quad.encoded_tint),
          opacity_(quad.opacity / 255),
          depth_(quad.depth),
          is_plain_(quad.material->is_plain) {}

    HWY_INLINE Fragment shade(const Texels& texels, std::size_t i) const {
        std::array<V, 4> texel = {all(255), all(255), all(255), texels[3][i]};
        for (int plane = 0; plane < ColourPlanes; ++plane) texel[plane] = texels[plane][i];
        const V alpha = texel[3] * all(opacity_);
        return {SkipsEncoding ? tinted(texel) : encode(texel), hn::Min(alpha, all(1)), alpha, all(depth_)};
    }

private:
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

    std::array<float, 3> tint_;
    std::array<float, 3> encoded_tint_;
    float opacity_;
    float depth_;
    bool is_plain_;
};

template <int ColourPlanes, bool SkipsEncoding, typename Blender>
void blend_patch(const Quad& quad, const Patch& patch, const Texels& texels, const Blender blender) {
    const Shader<ColourPlanes, SkipsEncoding> shader(quad);
    const V lanes = hn::Iota(Floats(), 0.0F);
    for (std::size_t i = 0, count = patch.count; i < count; ++i)
        blender(shader.shade(texels, i), lanes < all(static_cast<float>(patch.left_in_row[i])),
                patch.pixels[i]);
}

template <int ColourPlanes, bool SkipsEncoding>
void draw_blended(const Quad& quad, const Patch& patch, const Band& band) {
    Texels texels;
    sample(quad, patch, texels);
    const auto blend_with = [&](const auto& blender) HWY_ATTR {
        blend_patch<ColourPlanes, SkipsEncoding>(quad, patch, texels, blender);
    };
    const bool needs_no_tests = !band.has_depth && quad.material->alpha_test <= 0;
    if (needs_no_tests && quad.blend == kAdditiveBlend) return blend_with(AddLight{band.stride});
    if (needs_no_tests && quad.blend == kNormalBlend)
        return blend_with(PaintOver{band.stride, band.has_coverage});
    blend_with(GeneralBlend(*quad.material, quad.blend, band));
}

template <int ColourPlanes>
void draw_with_planes(const Quad& quad, const Patch& patch, const Band& band) {
    if (quad.material->skips_encoding) return draw_blended<ColourPlanes, true>(quad, patch, band);
    draw_blended<ColourPlanes, false>(quad, patch, band);
}

void draw_patch(const Quad& quad, const Patch& patch, const Band& band) {
    if (quad.colour_planes == 0) return draw_with_planes<0>(quad, patch, band);
    if (quad.colour_planes == 1) return draw_with_planes<1>(quad, patch, band);
    draw_with_planes<3>(quad, patch, band);
}

void draw_quad(const Quad& quad, Run rows, Band& band) {
    const Ramp u = quad.u, v = quad.v, diagonal = quad.diagonal;
    const V bend_u = all(quad.bend_u), bend_v = all(quad.bend_v);
    const auto centre = static_cast<float>(quad.centre_x - 0.5);
    const PerRow<Run> runs = quad.columns(rows, band.width);
    Patch patch;
    for (int row = rows.first; row < rows.end; ++row) {
        const Run run = runs[row - rows.first];
        const auto y = static_cast<float>(row + 0.5 - quad.centre_y);
        const V row_u = all(u.b * y + u.c), row_v = all(v.b * y + v.c),
                row_diagonal = all(diagonal.b * y + diagonal.c);
        float* const pixels = band.row(row);
        V columns = hn::Iota(Floats(), 0.0F) + all(static_cast<float>(run.first));
        for (int column = run.first; column < run.end; column += kLanes, columns = columns + all(kLanes)) {
            const V x = columns - all(centre);
            const V beyond = hn::Max(all(diagonal.a) * x + row_diagonal, all(0));
            const std::size_t i = patch.count++;
            patch.u[i] = all(u.a) * x + row_u + bend_u * beyond;
            patch.v[i] = all(v.a) * x + row_v + bend_v * beyond;
            patch.pixels[i] = pixels + column;
            patch.left_in_row[i] = run.end - column;
            if (patch.count < Patch::kCapacity) continue;
            draw_patch(quad, patch, band);
            patch.count = 0;
        }
    }
    if (patch.count > 0) draw_patch(quad, patch, band);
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
