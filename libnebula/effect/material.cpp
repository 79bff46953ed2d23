#include "libnebula/effect/material.hpp"

#include <array>
#include <utility>

namespace nebula {

Material plain_material(std::string_view blend_mode) {
    using enum BlendEquation;
    constexpr std::array<std::pair<std::string_view, BlendEquation>, 6> kEquations{
        {{"Subtract", multiply_by_inverse},
         {"Subtractive", multiply_by_inverse},
         {"Multiply", multiply},
         {"Screen", screen},
         {"Lighten", lighten},
         {"Overlay", overlay}}};
    Material material{.blend = blend_mode == "Additive" ? kAdditiveBlend : kNormalBlend,
                      .writes_depth = false,
                      .is_plain = true};
    for (const auto& [name, equation] : kEquations) {
        if (name == blend_mode) material.blend.equation = equation;
    }
    return material;
}

}  // namespace nebula
