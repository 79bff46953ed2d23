// Effects as they were at a commit, each with the assets that it had then.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "apps/cli/command_line.hpp"
#include "libhost/effects/inputs.hpp"
#include "libhost/process/git_snapshot.hpp"

namespace nebula::cli {

class PastEffects {
public:
    struct Entry {
        std::filesystem::path path;  // in the work tree, spelt as the inputs are
        Input copy;                  // in the snapshot
    };

    // Copies out what the inputs held at `ref`. Throws when git cannot tell.
    PastEffects(const CommonOptions& common, const std::string& ref);

    const std::string& commit() const { return snapshot_.commit(); }
    // What a search of the inputs finds at that commit, less what is excluded today. Some may be no effects.
    const std::vector<Entry>& entries() const { return entries_; }

    // How to open its copy.
    OpenOptions options_for(const Entry& entry) const;

private:
    using Paths = std::vector<std::filesystem::path>;

    void extract_inputs(const Paths& places);
    void take_asset_roots(const std::filesystem::path& config);
    void search(const std::filesystem::path& input, const std::filesystem::path& place);
    void extract_assets();
    std::filesystem::path root_to_search(const std::filesystem::path& root) const;

    const CommonOptions& common_;
    GitSnapshot snapshot_;
    OpenOptions options_;
    std::map<std::filesystem::path, Paths> asset_roots_;  // by the folder of a config in the snapshot
    std::vector<Entry> entries_;
};

}  // namespace nebula::cli
