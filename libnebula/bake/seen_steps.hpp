// When an effect can be seen, told without drawing it.
#pragma once

#include <optional>

#include "libnebula/bake/timeline.hpp"

namespace nebula {

struct SeenSteps {
    std::uint64_t first;
    std::uint64_t brightest;
    std::uint64_t last;  // after it there is only a trace of the brightest step's light
};

// Within the first `steps`. Returns nothing when no particle is plain to see.
std::optional<SeenSteps> find_seen_steps(const Subject& subject, std::uint64_t steps);

}  // namespace nebula
