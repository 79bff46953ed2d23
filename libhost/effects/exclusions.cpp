#include "libhost/effects/exclusions.hpp"

#include <algorithm>

#include "libhost/files/paths.hpp"

namespace nebula {

namespace fs = std::filesystem;

Exclusions::Exclusions(const fs::path& root, const std::vector<std::string>& globs,
                       const OpenOptions& options)
    : options_(options), real_root_(identity_of(root)), globs_(globs.begin(), globs.end()) {
    if (!globs.empty()) spellings_ = {root.lexically_normal(), real_root_, fs::proximate(real_root_)};
}

bool Exclusions::leave_out(const fs::path& relative) const {
    return is_excluded_by_user(relative) ||
           is_excluded_by_config((real_root_ / relative).parent_path(), relative.filename());
}

bool Exclusions::leave_out_with_folders(const fs::path& relative) const {
    fs::path above;
    return std::any_of(relative.begin(), relative.end(), [&](const fs::path& part) {
        above /= part;
        return leave_out(above);
    });
}

// A glob may spell a path in any way that the user would. One that covers the root itself, as "dist" does in
// /dist/app, counts only for what lies below the root.
bool Exclusions::is_excluded_by_user(const fs::path& relative) const {
    return std::any_of(globs_.begin(), globs_.end(), [&](const Glob& glob) {
        const auto matches_below = [&](const fs::path& root) {
            return glob.matches((root / relative).generic_string()) && !glob.matches(root.generic_string());
        };
        return glob.matches(relative.generic_string()) ||
               std::any_of(spellings_.begin(), spellings_.end(), matches_below);
    });
}

// The user who names a folder wants it searched, even if the config excludes it.
bool Exclusions::is_excluded_by_config(const fs::path& folder, const fs::path& name) const {
    try {
        const Config& config = options_.projects.config_in(folder, options_.document.limits);
        return std::any_of(config.exclude.begin(), config.exclude.end(), [&](const std::string& pattern) {
            const Glob glob(pattern);
            const auto matches = [&](const fs::path& path) {
                return glob.matches(path.lexically_relative(config.file.parent_path()).generic_string());
            };
            return matches(folder / name) && !matches(real_root_);
        });
    } catch (const Error&) {
        return false;  // Opening an effect here reports the bad config.
    }
}

}  // namespace nebula
