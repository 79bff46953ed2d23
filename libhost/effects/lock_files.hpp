// Reads what the lock files of npm, Yarn, pnpm and Bun say of one package.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libnebula/core/source_text.hpp"

namespace nebula {

inline constexpr std::array<std::string_view, 3> kDependencyLists = {"dependencies", "devDependencies",
                                                                     "optionalDependencies"};

// One copy of the package.
struct LockEntry {
    std::string version;              // as it is written
    std::optional<std::string> user;  // the folder whose code gets it, from the lock file's own, which is "."
    std::optional<std::string> range;  // what a package.json asks for to get it
};

struct LockFormat {
    std::string_view file_name;
    // Throws Error when the text is malformed.
    std::vector<LockEntry> (*read)(const SourceText& text, std::string_view package);
    bool goes_by_range = false;  // its entries have a range and no user
};

std::span<const LockFormat> lock_formats();

}  // namespace nebula
