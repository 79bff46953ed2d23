// The three forms in which a tool writes an effect, and their flags.
#pragma once

#include "apps/cli/plan.hpp"
#include "apps/cli/shared_assets.hpp"

namespace nebula::cli {

enum class ExportMode { bundle, refs, embed };

struct ExportOptions {
    ExportMode mode = ExportMode::bundle;
    std::optional<std::string> base_url;
    std::optional<std::filesystem::path> target;
    bool shares_assets = false;
};

void declare_export_flags(CommandLine& command, ExportOptions& options);

// Threads share it.
class Exporter {
public:
    // Refuses flags that contradict one another.
    Exporter(const CommonOptions& common, const ExportOptions& options);

    OutputRule rule() const;
    // Returns warnings.
    Diagnostics write(const Document& document, const std::filesystem::path& output, OutputFiles& files);

private:
    std::optional<std::string> url_of(const std::filesystem::path& folder) const;

    ExportOptions options_;
    bool is_lone_;
    SharedAssets shared_assets_;
};

}  // namespace nebula::cli
