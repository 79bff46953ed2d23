// What --baseline adds to nebula-verify.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <nebula/baseline.hpp>
#include "apps/cli/batch.hpp"

namespace nebula::cli {

struct BaselineFlags {
    std::optional<std::filesystem::path> file;
    bool updates = false;
};

void declare_baseline_flags(CommandLine& command, BaselineFlags& flags);

// Refuses flags that do not go together.
void check_baseline_flags(const CommonOptions& common, const BaselineFlags& flags);

// Holds the findings of one batch to a baseline file, or records them in it.
class BaselineGate {
public:
    // Throws when the file is no baseline, even for an update: it may be some other file, named by mistake.
    // Without `is_full_check`, a finding that is absent may only have gone unseen.
    BaselineGate(std::filesystem::path file, bool updates, bool is_full_check, const Limits& limits);

    // Sets aside the findings that are accepted. Threads may call it at once.
    void review(FileReport& report);

    // Writes the file, for an update. Returns a report on it, if there is anything to say.
    std::optional<FileReport> finish();

    // What an update did, in one line.
    const std::string& summary() const { return summary_; }

private:
    std::string name_of_effect(const std::filesystem::path& path) const;
    bool is_gone(const std::string& name) const;
    Diagnostics stale_notes();
    void write();

    std::filesystem::path file_;
    std::filesystem::path folder_;
    bool updates_;
    bool is_full_check_;
    std::optional<Baseline> stored_;
    std::mutex mutex_;
    Baseline current_;
    std::map<std::string, std::vector<BaselineEntry>> unneeded_;
    std::string summary_;
};

}  // namespace nebula::cli
