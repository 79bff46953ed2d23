// Asks the library for what the flags want, and sends its outputs to their files.
#pragma once

#include "apps/cli/support.hpp"
#include "apps/step/options.hpp"

namespace nebula::cli {

struct Results {
    std::optional<gpu::Choice> backend;  // unless the CPU was asked for
    std::optional<RunSummary> summary;
    std::optional<Baked> snapshots;
    std::optional<Baked> flipbook;
    Diagnostics warnings;
};

// An Error holds the warnings that came before it too, since one of them may well explain the failure.
Results run_effect(const Effect& effect, const StepOptions& options, const ProgressObserver& progress,
                   OutputFiles& files);

}  // namespace nebula::cli
