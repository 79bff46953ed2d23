#pragma once

#include <map>
#include <string>
#include <vector>

#include "libnebula/draw/view.hpp"
#include "nebula/limits.hpp"
#include "nebula/verify.hpp"

namespace nebula {

struct Golden {
    struct EmitterHashes {
        std::string digest;   // of its records
        std::string picture;  // of its sprites drawn alone, which tells whose look has changed
    };
    struct Step {
        std::uint64_t step;
        std::string digest;
        std::map<std::string, EmitterHashes> emitters;
    };

    std::int64_t seed;
    double dt;
    Size size;
    Camera camera;
    std::vector<Step> steps;
};

std::string golden_text(const Golden& golden);

// Throws when it is missing, malformed or of a newer version.
Golden read_golden(const GoldenStore& goldens, const std::string& name, const Limits& limits);

}  // namespace nebula
