#pragma once

#include <optional>

#include "apps/cli/support.hpp"

namespace nebula::cli {

// One line that says that verifying finds faults which `shown` leaves out; nothing when it finds none. A
// picture of an effect with a misspelt key looks finished. The effect is only read, so that this costs a bake
// little.
std::optional<Diagnostic> note_findings(const OpenedEffect& effect, const Diagnostics& shown);

}  // namespace nebula::cli
