// Compares what emitters did with what a golden says of them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "libnebula/check/golden/golden.hpp"

namespace nebula::golden {

struct EmitterDifference {
    std::string message;
    std::string pointer;  // within the effect
};

// One for each emitter that has changed, in the user's terms. `tolerance` is in levels out of 255.
std::vector<EmitterDifference> find_differences(const Golden& recorded, std::span<const EmitterRecord> now,
                                                int tolerance);

// "step 180 (3.0 s)"
std::string step_in_words(std::uint64_t step, double dt);

}  // namespace nebula::golden
