// Opens two effects, or one effect for two targets, and finds all that differs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nebula/compare.hpp>
#include "apps/cli/report.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {

// One of the two. What goes wrong with it goes into its own report.
struct Side {
    Side(const Input& input, std::string name, const OpenOptions& options);

    FileReport report;
    std::optional<OpenedEffect> effect;
    std::vector<AssetSummary> assets;
    Target target;
};

struct ComparisonOptions {
    SurveyOptions survey;
    bool is_upgrade = false;    // the second side has a target of its own
    bool follows_moves = true;  // otherwise emitters are paired in order, as the JSON report promises
    bool makes_previews = false;
};

// What verifying finds under only one of two targets.
struct FindingChanges {
    Diagnostics gone, added;
};

struct Comparison {
    Differences differences;
    std::optional<MotionComparison> motion;     // none when nothing could differ, or a side does not run
    std::optional<PictureComparison> pictures;  // for a page or an upgrade
    std::optional<FindingChanges> findings;     // for an upgrade
    std::vector<std::string> causes;            // how the targets differ, if the effect plays differently

    bool finds_difference() const;
};

// Both must be open.
Comparison compare_sides(Side& before, Side& after, const ComparisonOptions& options);

}  // namespace nebula::cli
