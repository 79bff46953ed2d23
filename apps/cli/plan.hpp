// Decides where each input's output goes, before anything is written.
#pragma once

#include <optional>
#include <string>

#include "apps/cli/command_line.hpp"
#include "apps/cli/inputs.hpp"

namespace nebula::cli {

struct OutputRule {
    std::optional<std::filesystem::path> target;  // the value of -o
    std::string suffix;  // follows the input's stem; empty when the output is a folder
    // Whether a found file that stands at another input's output is the result of an earlier run.
    // That is never assumed of a plain .json file, which may be somebody's only copy.
    bool names_are_ours = true;
};

struct Job {
    Input input;
    std::filesystem::path output;
};

// True for one file, false for several or for a folder to search.
bool has_one_input(const CommonOptions& options);

// A conflict is recorded as a problem of each input in it.
std::vector<Job> plan_jobs(const CommonOptions& options, const std::optional<OutputRule>& rule,
                           bool bundles_only);

}  // namespace nebula::cli
