#pragma once

#include <optional>
#include <set>

#include "apps/cli/command_line.hpp"
#include "nebula/system.hpp"

namespace nebula::cli {

struct StepOptions {
    SystemOptions system;
    std::set<std::uint64_t> steps{60};
    std::optional<std::filesystem::path> dump;
};

void declare_options(CommandLine& command, StepOptions& options);

}  // namespace nebula::cli
