// Finds which release of an npm package a project uses.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "nebula/limits.hpp"

namespace nebula {

inline constexpr std::string_view kNebulaPackage = "three-nebula";
inline constexpr std::string_view kThreePackage = "three";

struct PackageRelease {
    std::string version;                         // three numbers, such as 10.0.3
    std::vector<std::filesystem::path> sources;  // the files that were read
};

// The first of `folder` and those above it that has a package.json, node_modules or a lock file; the root of
// the file system when none has.
std::filesystem::path nearest_package_folder(const std::filesystem::path& folder);

// Looks in `folder`, which is absolute, and then in each above it: first at what is installed there, then at
// its lock file. Throws target-unresolved, as a ProjectError, when it cannot tell.
PackageRelease find_package_release(const std::filesystem::path& folder, std::string_view package,
                                    const Limits& limits);

}  // namespace nebula
