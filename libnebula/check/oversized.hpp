// Finds textures that are far larger than they are ever drawn.
#pragma once

#include "libnebula/check/integrity.hpp"
#include "libnebula/kinds/effect_spec.hpp"
#include "nebula/config.hpp"

namespace nebula {

// It is only advice, so it says nothing of an effect that cannot be drawn. Pointers are within the effect.
Diagnostics find_oversized(const EffectSpec& effect, const DocumentState& document,
                           const SystemOptions& system, const Config& config, ImageChecker& images);

}  // namespace nebula
