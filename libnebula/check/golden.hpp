// Records a golden, and compares a run with one. Pointers are within the effect.
#pragma once

#include "libnebula/bake/timeline.hpp"
#include "nebula/verify.hpp"

namespace nebula {

void write_golden(const Subject& subject, const std::string& name, GoldenStore& goldens);

// Runs with the recorded settings. Returns the first step that differs, if one does.
Diagnostics check_golden(const Subject& subject, const GoldenOptions& options, const GoldenStore& goldens,
                         GoldenStore& failures);

}  // namespace nebula
