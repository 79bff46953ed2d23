// What a run came to, as text and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libnebula/core/json.hpp"
#include "libnebula/sim/records.hpp"

namespace nebula::cli {

struct Summary {
    struct Step {
        std::uint64_t step;
        std::uint64_t particles;
        std::string digest;
    };
    struct EmitterCounts {
        std::string path;
        std::uint64_t particles, peak, spawned;
    };

    std::int64_t seed;
    double dt;
    bool is_portable = true;  // its digests are the same on every machine
    std::vector<Step> steps;
    // These cover the run up to the last listed step.
    std::vector<EmitterCounts> emitters;
    Counts counts;
    Bounds bounds;
    bool is_endless = false;
    std::optional<std::uint64_t> end_step;  // absent too when the end is further than was looked
};

std::vector<std::string> describe(const Summary& summary);

void add_to_report(const Summary& summary, Json& file);

}  // namespace nebula::cli
