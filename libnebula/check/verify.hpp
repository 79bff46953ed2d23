#pragma once

#include "libnebula/check/golden.hpp"
#include "libnebula/check/integrity.hpp"
#include "nebula/config.hpp"

namespace nebula {

struct VerifyOptions {
    Config config;
    std::int64_t seed = 1;
    bool steps = true;
    bool is_bundle = false;
    std::optional<GoldenOptions> golden;
};

// False when the document was opened leniently, and a texture could not be had.
bool has_all_assets(const DocumentState& document);

// Everything that nebula-verify reports of a document that has opened, graded as the config says and in the
// order of the file. `files` gets what a golden writes.
Diagnostics verify(const DocumentState& document, const VerifyOptions& options, ImageChecker& images,
                   OutputFiles& files);

}  // namespace nebula
