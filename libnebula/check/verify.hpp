#pragma once

#include "libnebula/check/config.hpp"
#include "libnebula/check/golden.hpp"
#include "libnebula/check/integrity.hpp"

namespace nebula {

struct VerifyOptions {
    Config config;
    std::int64_t seed = 1;
    bool steps = true;
    bool is_bundle = false;
    std::optional<GoldenOptions> golden;
};

// Everything that nebula-verify checks in a document that has opened. `files` gets what a golden writes.
Diagnostics verify(Document& document, const VerifyOptions& options, ImageChecker& images,
                   OutputFiles& files);

}  // namespace nebula
