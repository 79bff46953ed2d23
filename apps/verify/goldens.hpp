// What --golden adds to nebula-verify.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <nebula/verify.hpp>
#include "apps/cli/batch.hpp"

namespace nebula::cli {

struct GoldenFlags {
    std::optional<std::filesystem::path> folder;
    std::optional<std::filesystem::path> failures;
    bool updates = false;
    int tolerance = GoldenOptions().tolerance;
};

void declare_golden_flags(CommandLine& command, GoldenFlags& flags);

// Refuses flags that do not go together.
void check_golden_flags(const CommandLine& command, const CommonOptions& common, const GoldenFlags& flags);

// Verifies the effect, and records `golden_file` or compares with it.
Diagnostics verify_with_golden(OpenedEffect& effect, const std::filesystem::path& golden_file,
                               const GoldenFlags& flags, const VerifyOptions& verifying, OutputFiles& files);

// An effect that is deleted, or wrecked past recognition, must not drop out of the gate in silence.
std::vector<FileReport> find_orphans(const std::filesystem::path& folder,
                                     const std::vector<std::filesystem::path>& expected,
                                     const CommonOptions& common);

// An effect that is checked alone may have its golden in a subfolder, from a run on the whole project.
// Recording would then make a second one, so the advice for a missing golden names the first.
void point_to_namesake(Diagnostics& found, const std::filesystem::path& golden_file,
                       const std::filesystem::path& folder);

}  // namespace nebula::cli
