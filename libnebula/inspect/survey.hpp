// What an effect is made of, and how heavy it gets.
#pragma once

#include "libnebula/check/integrity.hpp"
#include "nebula/system.hpp"

namespace nebula {

struct AssetSummary {
    AssetRef ref;
    std::string media_type;
    std::uint64_t bytes;
    std::uint32_t width, height;  // 0 unless it is an image that decodes
    std::vector<std::string> pointers;
};

struct EmitterSummary {
    std::string path;
    std::size_t depth;
    std::string start;               // what starts a child; empty at the top level
    std::vector<std::string> parts;  // the types of its enabled initializers and behaviours
    std::uint64_t peak_particles;
};

struct RunSummary {
    std::vector<EmitterSummary> emitters;  // parents before their children
    std::uint64_t peak_particles = 0;
    std::uint64_t steps = 0;
    bool has_ended = false;
};

// The largest first.
std::vector<AssetSummary> survey_assets(const DocumentState& document, ImageChecker& images);

// Runs for `options.planned_steps`, or for fewer when the effect ends or is very heavy.
RunSummary survey_run(const DocumentState& document, const SystemOptions& options);

}  // namespace nebula
