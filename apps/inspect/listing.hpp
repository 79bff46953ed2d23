// Surveys as text and as JSON.
#pragma once

#include "apps/inspect/inspection.hpp"

namespace nebula::cli {

// "sha256:3f2a9c01b7de (image/png, 64x64, 1.2 KB)"
std::string describe(const AssetSummary& asset);
// "three-nebula 10.0.3 on three.js r150"
std::string describe(const Target& target);
// "peak 5751 particles in the first 10.0 s"
std::string describe_peak(const RunSurvey& run, double dt);
// A line for each emitter, indented by its depth.
std::vector<std::string> describe_tree(const RunSurvey& run);

std::vector<std::string> describe(const Inspection& effect, double dt);
std::vector<std::string> describe_credits(const Inspection& effect);
std::vector<std::string> describe(const Sharing& sharing, std::size_t effects);

Json to_json(const AssetSummary& asset);
Json to_json(const Inspection& effect);
Json to_json(const Sharing& sharing);

}  // namespace nebula::cli
