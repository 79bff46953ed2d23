#pragma once

#include "apps/inspect/comparison.hpp"

namespace nebula::cli {

// Both sides as they play, the frame in which they differ most, and the list of changes.
std::string write_comparison_page(const Comparison& comparison, const Side& before, const Side& after);

}  // namespace nebula::cli
