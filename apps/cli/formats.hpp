// Reports for other programs. Text from an effect stays text in each.
#pragma once

#include "apps/cli/report.hpp"

namespace nebula::cli {

// Text for XML or HTML, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

// A test case for each file, which fails when it has an error.
std::string to_junit(std::span<const FileReport> reports);

// A workflow command for each diagnostic, which GitHub shows on its line.
std::string to_github(std::span<const FileReport> reports);

}  // namespace nebula::cli
