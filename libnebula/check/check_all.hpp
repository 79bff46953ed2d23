#pragma once

#include <functional>

#include "libnebula/bake/timeline.hpp"
#include "nebula/verify.hpp"

namespace nebula {

// Records a golden or compares with one, and returns what it finds. Its pointers are within the effect.
using GoldenWork = std::function<Diagnostics(const Subject&)>;

// Such a finding is never muted or accepted: there would be no point in comparing.
inline bool is_about_golden(const Diagnostic& finding) {
    return finding.code.starts_with("golden-");
}

// All that verify() does, and then `golden` if there is one and the effect can be run and drawn.
Diagnostics check_all(const DocumentState& document, const VerifyOptions& options, const GoldenWork& golden);

}  // namespace nebula
