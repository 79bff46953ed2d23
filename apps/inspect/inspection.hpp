// Opens and surveys every input.
#pragma once

#include "apps/cli/console.hpp"
#include "apps/cli/report.hpp"
#include "libhost/effects/inputs.hpp"
#include "libnebula/bake/preview.hpp"
#include "libnebula/inspect/survey.hpp"

namespace nebula::cli {

struct InspectOptions {
    SystemOptions system{.planned_steps = 600};
    bool runs = true;
    bool is_for_gallery = false;
};

// A place that names an asset by its hash, when the asset itself was not found.
struct AbsentUse {
    AssetRef ref;
    std::string pointer;
};

struct Inspection {
    Input input;
    FileReport report;
    bool is_open = false;
    int saved_version = 0;
    std::optional<std::string> lempo_version;  // for a Lempo file; empty when it has none
    std::vector<AssetSummary> assets;
    std::vector<AbsentUse> absent;
    std::optional<RunSummary> run;
    // For a gallery: all that nebula-verify reports, and why there is no preview if there is none.
    Diagnostics findings;
    std::optional<Preview> preview;
};

// In the order of the inputs. There is always at least one.
std::vector<Inspection> inspect_all(const CommonOptions& common, const InspectOptions& options,
                                    Console& console);

}  // namespace nebula::cli
