// Records the golden of a whole run, and compares a run with one.
#pragma once

#include "libnebula/bake/timeline.hpp"
#include "libnebula/check/golden/golden.hpp"
#include "nebula/verify.hpp"

namespace nebula::golden {

// Writes the pictures and the text, and deletes the pictures of an earlier recording.
void record_wide(const Subject& subject, const DocumentState& document, const Choices& choices,
                 const GoldenOptions& options, GoldenStore& goldens);

// Runs with the golden's seed, step and cameras, but for today's browser. Pointers are within the effect.
Diagnostics compare_wide(const Subject& subject, const DocumentState& document, const Golden& golden,
                         const GoldenOptions& options, const GoldenStore& goldens, GoldenStore& failures);

}  // namespace nebula::golden
