#pragma once

#include "apps/optimize/outcome.hpp"

namespace nebula::cli {

// Each effect's frames and textures, before and after.
std::string write_proof_page(std::span<const Outcome* const> outcomes, int threads);

}  // namespace nebula::cli
