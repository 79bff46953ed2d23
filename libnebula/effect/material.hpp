// The settings that change a picture. Up to `is_plain` they are those of three's SpriteMaterial.
#pragma once

#include <cstdint>
#include <string_view>

#include "nebula/image.hpp"

namespace nebula {

// These two have the values of three's constants.
// The equations after `max` are the blend modes of 2D engines. They take no factors: alpha mixes their result
// with what was there.
enum class BlendEquation : std::uint8_t {
    add = 100,
    subtract,
    reverse_subtract,
    min,
    max,
    multiply,
    multiply_by_inverse,
    screen,
    lighten,
    overlay
};
enum class BlendFactor : std::uint8_t {
    zero = 200,
    one,
    source,
    one_minus_source,
    source_alpha,
    one_minus_source_alpha,
    target_alpha,
    one_minus_target_alpha,
    target,
    one_minus_target,
    source_alpha_saturate,
    constant,
    one_minus_constant,
    constant_alpha,
    one_minus_constant_alpha,
};

struct Blend {
    BlendFactor source = BlendFactor::source_alpha;
    BlendFactor target = BlendFactor::one_minus_source_alpha;
    BlendEquation equation = BlendEquation::add;

    bool operator==(const Blend&) const = default;
    bool only_adds_light() const {
        return target == BlendFactor::one && equation == BlendEquation::add &&
               source < BlendFactor::target_alpha;
    }
};

inline constexpr Blend kNormalBlend{};
inline constexpr Blend kAdditiveBlend{BlendFactor::source_alpha, BlendFactor::one};
inline constexpr Blend kOverwrite{BlendFactor::one, BlendFactor::zero};

struct Material {
    enum class Blending : std::uint8_t {
        off,
        on,
        // three rejects the mode, and draws with whatever blend it used last.
        left_over,
    };

    Blending blending = Blending::on;
    Blend blend;
    Rgb blend_colour;
    double blend_alpha = 0;
    Rgb colour{1, 1, 1};  // linear, unless encoding is skipped
    double opacity = 1;
    double alpha_test = 0;
    bool is_visible = true;
    bool is_transparent = true;
    bool tests_depth = true;
    bool writes_depth = true;
    bool shrinks_with_distance = true;
    // As in a 2D engine: colours are sRGB and are multiplied as they are, and textures are premultiplied.
    bool is_plain = false;
    // Texel times colour is blended as it is, with no encoding to sRGB. Not for a plain material.
    bool skips_encoding = false;
    // Of a strip.
    bool has_soft_edge = false;
    std::uint32_t smoothing = 1;
};

// For a blend mode as 2D engines name it, such as "Additive" or "Screen".
Material plain_material(std::string_view blend_mode);

}  // namespace nebula
