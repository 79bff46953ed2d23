// Knows the folders of a web project by their usual names.
#pragma once

#include <filesystem>
#include <vector>

namespace nebula {

// dist, build, out and the like.
bool has_build_name(const std::filesystem::path& folder);

// It has such a name, and stands beside a package.json.
bool is_build_folder(const std::filesystem::path& folder);

// Whether a build folder holds what a web framework writes.
bool holds_built_site(const std::filesystem::path& folder);

// The folders around an effect.
struct WebFolders {
    std::filesystem::path package;  // the nearest with a package.json; empty when there is none
    // Those that may be served as /: the ones that hold the effect, outermost first, and the package's
    // others.
    std::vector<std::filesystem::path> holding_roots;
    std::vector<std::filesystem::path> other_roots;
};

// `folder` is a real path, and so is each result.
WebFolders find_web_folders(const std::filesystem::path& folder);

}  // namespace nebula
