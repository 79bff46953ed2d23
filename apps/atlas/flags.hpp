#pragma once

#include <nebula/atlas.hpp>
#include "apps/cli/command_line.hpp"

namespace nebula::cli {

struct AtlasFlags {
    std::filesystem::path folder;
    AtlasOptions atlas;
    std::optional<std::size_t> max_pages;
    FlipbookOptions flipbook;
};

void declare_atlas_flags(CommandLine& command, AtlasFlags& flags);
void settle_atlas_flags(const CommandLine& command, const CommonOptions& common, AtlasFlags& flags);

// The flags, with what they leave open taken from the effect's config, and its frames' size times `scale`.
FlipbookOptions options_for(const CommandLine& command, const AtlasFlags& flags, const Config& config,
                            double scale);

}  // namespace nebula::cli
