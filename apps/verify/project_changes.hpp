// What --base adds to nebula-verify: how the effects have changed since a commit.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command_line.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {

struct EffectChange {
    enum class Kind : std::uint8_t { added, removed, renamed, changed };

    Kind kind;
    std::string path;
    std::string old_path;  // if it was renamed
    std::vector<std::string> details;
};

struct ProjectChanges {
    std::string ref;
    std::string commit;
    std::vector<EffectChange> effects;  // by path
};

// Throws when the commit cannot be read. An effect that does not open, then or now, is a change like another.
ProjectChanges compare_with_commit(const CommonOptions& common, const std::string& ref, std::int64_t seed);

std::string_view name_of(EffectChange::Kind kind);

// "1 added, 2 changed", or "no effect has changed".
std::string count_changes(const ProjectChanges& changes);

std::vector<std::string> describe(const ProjectChanges& changes);
Json to_json(const ProjectChanges& changes);

}  // namespace nebula::cli
