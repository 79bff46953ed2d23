#pragma once

#include "apps/step/options.hpp"
#include "apps/step/summary.hpp"

namespace nebula::cli {

// Steps to each listed step, and calls `visit` there. Adds the run's warnings to `found`.
Summary run_steps(const Effect& effect, const StepOptions& options,
                  const std::function<void(const Simulation&)>& visit, Diagnostics& found);

}  // namespace nebula::cli
