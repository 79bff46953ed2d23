// One run of the tool's work for each variant of an effect.
#pragma once

#include "apps/step/options.hpp"

namespace nebula::cli {

struct VariantRun {
    Variant variant;
    Effect effect;
    StepOptions options;  // with the variant's values, and outputs that are named after it
};

// A config's variants are pictures, so they are left out of a run that draws none, and of a stream.
std::vector<VariantRun> plan_variants(const OpenedEffect& opened, const StepOptions& options);

}  // namespace nebula::cli
