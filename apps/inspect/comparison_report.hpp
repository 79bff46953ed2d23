// A comparison as text and as JSON.
#pragma once

#include "apps/inspect/comparison.hpp"

namespace nebula::cli {

// A line for each edit, with its pointer.
std::vector<std::string> describe_edits(const Differences& differences, const Side& before,
                                        const Side& after);

// What comes of the edits, or of the other target: the particles, the picture and the findings.
std::vector<std::string> describe_outcome(const Comparison& comparison);

// The fields that a comparison adds to the report.
Json to_json(const Comparison& comparison, const Side& before, const Side& after);

}  // namespace nebula::cli
