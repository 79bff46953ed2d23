#pragma once

#include <nebula/config.hpp>
#include "apps/step/options.hpp"

namespace nebula::cli {

// Fills in from an effect's config what the flags left open. A setting that contradicts a flag gives way.
void apply_config(const CommandLine& command, const Config& config, StepOptions& options);

}  // namespace nebula::cli
