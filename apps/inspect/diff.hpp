#pragma once

#include <nebula/inspect.hpp>
#include "apps/cli/command_line.hpp"

namespace nebula::cli {

// The inputs are the old effect and the new one.
ExitCode diff(const CommonOptions& common, const SurveyOptions& options);

// The inputs are what git gives an external diff driver. A driver that fails ends the whole `git diff`, so
// this reports an effect that is broken, and succeeds.
ExitCode diff_for_git(CommonOptions common, const SurveyOptions& options);

}  // namespace nebula::cli
