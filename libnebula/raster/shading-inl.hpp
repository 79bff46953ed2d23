// What the pixel loops share: sampling, encoding and blending. It uses only IEEE arithmetic, with no fused
// multiply-add. Highway includes it once for each target, hence the unusual guard.
#if defined(NEBULA_RASTER_SHADING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_RASTER_SHADING_INL
#undef NEBULA_RASTER_SHADING_INL
#else
#define NEBULA_RASTER_SHADING_INL
#endif

#include <hwy/highway.h>

#include "libnebula/core/simd.hpp"
#include "libnebula/raster/band.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, Band::kMaxLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using V = hn::Vec<Floats>;
using Mask = hn::Mask<Floats>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));

HWY_INLINE V all(float value) {
    return hn::Set(Floats(), value);
}
HWY_INLINE V load(const float* from) {
    return hn::LoadU(Floats(), from);
}
HWY_INLINE void store(V value, float* to) {
    hn::StoreU(value, Floats(), to);
}
HWY_INLINE V mix(V from, V to, V amount) {
    return from + (to - from) * amount;
}
HWY_INLINE V clamped(V value, float most) {
    return hn::Min(hn::Max(value, all(0)), all(most));
}

// With this added, a whole number below it stands in a float's low bits as it would in an integer's.
// Converting that way is exact and takes two instructions, where WebAssembly's own conversions take six to
// eight.
inline constexpr float kIntegerBias = 1 << 23;

HWY_INLINE hn::Vec<Words> bias_bits() {
    return hn::BitCast(Words(), all(kIntegerBias));
}
HWY_INLINE hn::Vec<Words> to_word(V whole) {
    return hn::BitCast(Words(), whole + all(kIntegerBias)) ^ bias_bits();
}

// Bilinear samples of one mipmap, clamped to its edge, from 0 to 255.
class Sampler {
public:
    Sampler() = default;
    HWY_INLINE Sampler(const TextureLevel& level, V u, V v) {
        const auto width = static_cast<float>(level.width);
        const auto height = static_cast<float>(level.height);
        const V x = clamped(u * all(width) - all(0.5F), width - 1);
        const V y = clamped(v * all(height) - all(0.5F), height - 1);
        const V column = hn::Floor(x);
        const V row = hn::Floor(y);
        across_ = x - column;
        down_ = y - row;
        index_ = to_word(row) * hn::Set(Words(), level.width) + to_word(column);
    }

    HWY_INLINE V of(const TextureLevel::Plane& plane) const {
        return blend(hn::GatherIndex(Words(), plane.data(), hn::BitCast(Ints(), index_)));
    }

    // For a caller that fetches the words itself, from these places in a plane.
    HWY_INLINE hn::Vec<Words> index() const { return index_; }
    HWY_INLINE V blend(hn::Vec<Words> word) const {
        return mix(blend_across(word), blend_across(hn::ShiftRight<16>(word)), down_);
    }

private:
    // Mixes the two low bytes. Their biases cancel in the difference.
    HWY_INLINE V blend_across(hn::Vec<Words> word) const {
        const V left = biased_low_byte(word), right = biased_low_byte(hn::ShiftRight<8>(word));
        return (left - all(kIntegerBias)) + (right - left) * across_;
    }
    HWY_INLINE static V biased_low_byte(hn::Vec<Words> word) {
        return hn::BitCast(Floats(), (word & hn::Set(Words(), 255)) | bias_bits());
    }

    V across_;
    V down_;
    hn::Vec<Words> index_;
};

// A texel's share of the encoding, (texel / 255) ^ kEncodeExponent. It is a polynomial in the fourth root,
// fitted at Chebyshev nodes, and is within 0.003 of a level wherever the encoding is not linear.
HWY_INLINE V encoded_power(V texel) {
    constexpr std::array<float, 6> kTerms = {-0.0045828580F, 0.13984512F, 1.2392700F,
                                             -0.63060984F,   0.34117256F, -0.085105946F};
    const V root = hn::Sqrt(hn::Sqrt(texel * all(1 / 255.0F)));
    V sum = all(kTerms.back());
    for (std::size_t i = kTerms.size() - 1; i-- > 0;) sum = sum * root + all(kTerms[i]);
    return sum;
}

struct Fragment {
    std::array<V, 3> colour;  // encoded, from 0 to 255
    V alpha;                  // from 0 to 1
    V unclamped_alpha;
    V depth;
};

struct AddLight {
    HWY_INLINE void operator()(const Fragment& fragment, Mask is_inside, float* pixels) const {
        const V alpha = hn::IfThenElseZero(is_inside, fragment.alpha);
        for (std::size_t part = 0; part < 3; ++part, pixels += stride) {
            store(hn::Min(hn::Round(load(pixels) + fragment.colour[part] * alpha), all(255)), pixels);
        }
    }

    std::size_t stride;
};

struct PaintOver {
    HWY_INLINE void operator()(const Fragment& fragment, Mask is_inside, float* pixels) const {
        const V alpha = hn::IfThenElseZero(is_inside, fragment.alpha);
        for (std::size_t part = 0; part < 3; ++part, pixels += stride) {
            store(hn::Round(mix(load(pixels), fragment.colour[part], alpha)), pixels);
        }
        if (has_coverage) store(hn::Round(mix(load(pixels), all(255), alpha)), pixels);
    }

    std::size_t stride;
    bool has_coverage;
};

HWY_INLINE V blend_mode(BlendEquation mode, V source, V target) {
    const V product = source * target;
    if (mode == BlendEquation::multiply) return product;
    if (mode == BlendEquation::multiply_by_inverse) return target - product;
    if (mode == BlendEquation::lighten) return hn::Max(source, target);
    const V screened = source + target - product;
    if (mode == BlendEquation::screen) return screened;
    return hn::IfThenElse(target <= all(0.5F), product * all(2), screened * all(2) - all(1));
}

// Every other blend, the alpha test and the depth test.
class GeneralBlend {
public:
    GeneralBlend(const Material& material, const Blend& blend, const Band& band)
        : material_(material), blend_(blend), band_(band) {}

    HWY_NOINLINE void operator()(const Fragment& fragment, const Mask& is_inside, float* pixels) const {
        const Mask is_drawn = test_depth(
            hn::And(is_inside, fragment.unclamped_alpha >= all(static_cast<float>(material_.alpha_test))),
            fragment.depth, pixels);
        V let_through = all(0);
        for (std::size_t part = 0; part < 3; ++part, pixels += band_.stride) {
            const V source = fragment.colour[part] * all(1 / 255.0F);
            const V result = blend(source, fragment.alpha, load(pixels) * all(1 / 255.0F), part);
            store(hn::IfThenElse(is_drawn, hn::Round(result * all(255)), load(pixels)), pixels);
            // One alpha must stand for three channels: the mean of what each lets through of a dim
            // background.
            if (band_.has_coverage)
                let_through = let_through + slope(source, fragment.alpha, part) * all(1 / 3.0F);
        }
        if (!band_.has_coverage) return;
        store(hn::IfThenElse(is_drawn, hn::Round(mix(all(255), load(pixels), let_through)), load(pixels)),
              pixels);
    }

private:
    HWY_INLINE Mask test_depth(Mask is_drawn, V depth, float* pixels) const {
        if (!band_.has_depth || !material_.tests_depth) return is_drawn;
        float* depths = pixels + Band::depth * band_.stride;
        is_drawn = hn::And(is_drawn, depth <= load(depths));
        if (material_.writes_depth) store(hn::IfThenElse(is_drawn, depth, load(depths)), depths);
        return is_drawn;
    }

    HWY_INLINE V slope(V source, V alpha, std::size_t part) const {
        return clamped(
            unclamped_blend(source, alpha, all(1), part) - unclamped_blend(source, alpha, all(0), part), 1);
    }

    HWY_INLINE V blend(V source, V alpha, V target, std::size_t part) const {
        return clamped(unclamped_blend(source, alpha, target, part), 1);
    }

    V unclamped_blend(V source, V alpha, V target, std::size_t part) const {
        const Blend& blend = blend_;
        if (blend.equation > BlendEquation::max)
            return mix(target, blend_mode(blend.equation, source, target), alpha);
        if (blend.equation == BlendEquation::min) return hn::Min(source, target);
        if (blend.equation == BlendEquation::max) return hn::Max(source, target);
        const V from_source = source * factor(blend.source, source, alpha, target, part);
        const V from_target = target * factor(blend.target, source, alpha, target, part);
        if (blend.equation == BlendEquation::add) return from_source + from_target;
        return blend.equation == BlendEquation::subtract ? from_source - from_target
                                                         : from_target - from_source;
    }

    // The canvas is opaque, so its alpha counts as 1.
    HWY_INLINE V factor(BlendFactor which, V source, V alpha, V target, std::size_t part) const {
        const V one = all(1);
        switch (which) {
            case BlendFactor::one:
            case BlendFactor::target_alpha:
                return one;
            case BlendFactor::source:
                return source;
            case BlendFactor::one_minus_source:
                return one - source;
            case BlendFactor::source_alpha:
                return alpha;
            case BlendFactor::one_minus_source_alpha:
                return one - alpha;
            case BlendFactor::target:
                return target;
            case BlendFactor::one_minus_target:
                return one - target;
            case BlendFactor::constant:
                return blend_colour(part);
            case BlendFactor::one_minus_constant:
                return one - blend_colour(part);
            case BlendFactor::constant_alpha:
                return all(static_cast<float>(material_.blend_alpha));
            case BlendFactor::one_minus_constant_alpha:
                return one - all(static_cast<float>(material_.blend_alpha));
            case BlendFactor::zero:
            case BlendFactor::one_minus_target_alpha:
            case BlendFactor::source_alpha_saturate:
                break;
        }
        return all(0);
    }

    HWY_INLINE V blend_colour(std::size_t part) const {
        const Rgb& colour = material_.blend_colour;
        const std::array<double, 3> parts{colour.r, colour.g, colour.b};
        return all(static_cast<float>(parts[std::min<std::size_t>(part, 2)]));
    }

    const Material& material_;
    const Blend& blend_;
    const Band& band_;
};

}  // namespace nebula::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
