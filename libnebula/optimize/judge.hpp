// Draws an effect beside its source, over whole runs.
#pragma once

#include <array>

#include "libnebula/bake/timeline.hpp"
#include "libnebula/optimize/sample.hpp"
#include "nebula/optimize.hpp"

namespace nebula::optimizing {

inline constexpr std::array<std::int64_t, 4> kSeeds{1, 2, 3, 4};

// Throws usage for one that could show nothing, or is past the limits.
void check_viewing(const Viewing& viewing, const Limits& limits);

// The same viewing, with its camera as given. Throws when there is nothing to frame.
Viewing place_camera(const Subject& subject, Viewing viewing);

// What only adds light shows best on black. Anything else may show only on a light ground.
std::vector<Rgb> backgrounds_for(const Scene& scene);

Subject with_seed(Subject subject, std::int64_t seed);
Simulation run_to(const Subject& subject, const Shot& shot);
DrawItems paint(const Scene& scene, const Simulation& simulation);

struct Verdict {
    Judgement judgement;
    std::vector<Shot> failures;  // the frames that fall short, the worst first
};

// The camera must have been placed.
Verdict draw_and_judge(const Subject& source, const Subject& result, const Viewing& viewing, double quality,
                       Threads& threads);

}  // namespace nebula::optimizing
