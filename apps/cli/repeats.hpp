// Folds findings that say the same thing, for reports that people read.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "apps/cli/report.hpp"

namespace nebula::cli {

// One finding, and the others that differ from it only in their place.
struct Repeated {
    Diagnostic first;
    Diagnostics others;

    // " (12 times)", or nothing.
    std::string count_note() const;
    // "84:7, 128:7 and 9 more". A finding with no line is named by its pointer.
    std::string other_places(std::size_t most) const;
};

// In the order of each one's first appearance.
std::vector<Repeated> fold_repeats(const Diagnostics& findings);

// Whether a note has one remedy for the whole project, so that a batch need say it only once.
bool is_about_project(const Diagnostic& finding);

// One such finding, as the first effect had it.
struct ProjectFinding {
    std::string path;
    Diagnostic first;
    std::size_t effects = 1;
};

std::vector<ProjectFinding> fold_project_findings(std::span<const FileReport> reports);

}  // namespace nebula::cli
