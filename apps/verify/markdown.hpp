// The summary for a pull request.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "apps/cli/report.hpp"
#include "apps/verify/project_changes.hpp"

namespace nebula::cli {

// GitHub's Markdown, short enough for one comment however large the project is. Text from an effect stays
// text: it makes no link, picture or markup, and mentions nobody.
std::string to_markdown(std::span<const FileReport> reports, const std::optional<ProjectChanges>& changes);

}  // namespace nebula::cli
