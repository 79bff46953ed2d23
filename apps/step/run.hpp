#pragma once

#include "apps/step/options.hpp"
#include "apps/step/summary.hpp"

namespace nebula::cli {

// Steps to each listed step, and writes the dump if there is one. Adds the run's warnings to `found`.
Summary run_steps(const EffectSpec& effect, const StepOptions& options, OutputFiles& files,
                  Diagnostics& found);

}  // namespace nebula::cli
