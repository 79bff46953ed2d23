#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "libhost/effects/open_effect.hpp"
#include "libnebula/core/glob.hpp"

namespace nebula {

// What the search of one folder leaves out, by the user's globs and by those of the nearest config.
class Exclusions {
public:
    // `options` must outlive it.
    Exclusions(const std::filesystem::path& root, const std::vector<std::string>& globs,
               const OpenOptions& options);

    // `relative` is a path below the root. It need not exist.
    bool leave_out(const std::filesystem::path& relative) const;
    // The same, or one of the folders that lead to it.
    bool leave_out_with_folders(const std::filesystem::path& relative) const;

private:
    bool is_excluded_by_user(const std::filesystem::path& relative) const;
    bool is_excluded_by_config(const std::filesystem::path& folder, const std::filesystem::path& name) const;

    const OpenOptions& options_;
    std::filesystem::path real_root_;
    std::vector<std::filesystem::path> spellings_;  // of the root
    std::vector<Glob> globs_;
};

}  // namespace nebula
