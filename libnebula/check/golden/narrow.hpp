// Goldens of version 1, which hold exact digests and pictures of a few steps. They are compared with, and
// never written.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libnebula/bake/timeline.hpp"
#include "libnebula/check/golden/golden.hpp"
#include "libnebula/core/json.hpp"
#include "nebula/verify.hpp"

namespace nebula::golden {

struct NarrowGolden {
    struct EmitterHashes {
        std::string digest;   // of its records
        std::string picture;  // of its sprites drawn alone, which tells whose look has changed
    };
    struct Step {
        std::uint64_t step;
        std::string digest;
        std::map<std::string, EmitterHashes> emitters;
    };

    std::int64_t seed = 0;
    double dt = 0;
    Size size;
    Camera camera;
    std::vector<Step> steps;
};

// Whether this build gives the digests that such a golden holds. One that does not compares the pictures, and
// which emitters have particles.
bool compares_digests();

// Throws for what is malformed.
NarrowGolden read_narrow_golden(const Json& json, const Limits& limits);

// For these two, `subject` has the default look and no target, since such a golden knows of neither.

// Returns the first step that differs, if one does.
std::optional<Diagnostic> compare_narrow(const Subject& subject, const NarrowGolden& golden,
                                         const GoldenOptions& options, const GoldenStore& goldens,
                                         GoldenStore& failures);
// The file does not say who chose its camera and steps, so this works it out.
Choices choices_in(const Subject& subject, const NarrowGolden& golden, const std::string& name,
                   const GoldenStore& goldens);

}  // namespace nebula::golden
