// What nebula-verify finds by running an effect, for a bounded time. Pointers are within the effect.
#pragma once

#include "libnebula/check/integrity.hpp"
#include "libnebula/kinds/effect_spec.hpp"
#include "nebula/system.hpp"

namespace nebula {

inline constexpr std::uint64_t kTrialSteps = 600;

struct Trial {
    std::uint64_t steps = 0;
    std::uint64_t peak_particles = 0;
    bool was_refused = false;
    bool is_whole = false;  // it was not cut short for its weight
};

// Adds only what `found` does not already explain.
Trial run_trial(const EffectSpec& effect, const DocumentState& document, const SystemOptions& options,
                ImageChecker& images, Diagnostics& found);

}  // namespace nebula
