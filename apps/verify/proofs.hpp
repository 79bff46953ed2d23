#pragma once

#include <nebula/verify.hpp>
#include "apps/cli/command_line.hpp"

namespace nebula::cli {

// Verifies, and holds the output that a proof names to its source. Both files join the effect's sources.
Diagnostics verify_with_proof(OpenedEffect& source, const std::filesystem::path& proof_file,
                              VerifyOptions options, const OpenOptions& open);

}  // namespace nebula::cli
