// Where two effects first move differently.
#pragma once

#include <optional>

#include "libnebula/sim/simulation.hpp"

namespace nebula {

struct Divergence {
    std::string emitter;
    std::uint32_t instance;
    std::uint64_t spawn;
    // Empty when one side lacks the particle. That side then has no value, and the other has 0.
    std::string_view field;
    std::optional<double> before, after;
};

struct MotionComparison {
    std::uint64_t steps = 0;  // that were compared; a divergence is in the last
    bool have_ended = false;
    std::optional<Divergence> divergence;
};

// Steps both until their records differ or both end, but at most `most_steps` times, and fewer if very heavy.
MotionComparison compare_motion(const std::function<const Simulation&()>& step_before,
                                const std::function<const Simulation&()>& step_after,
                                std::uint64_t most_steps);

}  // namespace nebula
