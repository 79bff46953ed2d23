#pragma once

#include "apps/cli/command_line.hpp"
#include "apps/inspect/comparison.hpp"
#include "apps/inspect/upgrade.hpp"

namespace nebula::cli {

struct DiffOptions {
    SurveyOptions survey;
    Upgrade upgrade;
    std::optional<std::filesystem::path> page;
};

// The inputs are the old effect and the new one. An upgrade may have one effect for both.
ExitCode diff(const CommonOptions& common, const DiffOptions& options);

// The inputs are what git gives an external diff driver. A driver that fails ends the whole `git diff`, so
// this reports an effect that is broken, and succeeds.
ExitCode diff_for_git(CommonOptions common, const DiffOptions& options);

// Compares the two, if both are open, and prints the result.
ExitCode report_comparison(Side& before, Side& after, const CommonOptions& common,
                           const DiffOptions& options);

}  // namespace nebula::cli
