#pragma once

#include <nebula/optimize.hpp>
#include "apps/cli/exporter.hpp"

namespace nebula::cli {

struct OptimizeFlags {
    ExportOptions exporting;
    std::optional<double> quality;
    std::optional<ImageFormats> formats;
    PictureOptions picture;
    Look look = Look::sprite;
    std::optional<std::filesystem::path> html;
};

void declare_optimize_flags(CommandLine& command, OptimizeFlags& flags);
void settle_optimize_flags(const CommandLine& command, OptimizeFlags& flags);

// The effect's config fills in what the flags left open.
OptimizeInput input_for(const OpenedEffect& effect, const CommandLine& command, const OptimizeFlags& flags);

}  // namespace nebula::cli
