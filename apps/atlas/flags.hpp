#pragma once

#include <nebula/atlas.hpp>
#include "apps/cli/variants.hpp"

namespace nebula::cli {

struct AtlasFlags {
    std::filesystem::path folder;
    AtlasOptions atlas;
    std::optional<std::size_t> max_pages;
    FlipbookOptions flipbook;
    Variations variations;
};

void declare_atlas_flags(CommandLine& command, AtlasFlags& flags);
void settle_atlas_flags(const CommandLine& command, const CommonOptions& common, AtlasFlags& flags);

// One for each variant. What the flags leave open is taken from the effect's config, and the
// frames' size is multiplied by `scale`.
std::vector<Take> takes_for(const CommandLine& command, const AtlasFlags& flags, const OpenedEffect& opened,
                            std::span<const Variant> variants, double scale);

}  // namespace nebula::cli
