// A few dozen steps that stand for a whole run.
#pragma once

#include <functional>

#include "libnebula/bake/timeline.hpp"

namespace nebula {

// An emitter that emits for longer counts as endless.
inline constexpr double kLongestRunSeconds = 60;

// By then a top-level emitter, and all that comes of it, has ended or has begun to repeat itself.
double seconds_to_settle(const Forecast& forecast);

// Runs until the effect has ended or repeats itself, or for some seconds' work. It visits steps that are
// evenly spread, differently for each seed, and those at which an emitter starts, swells or fades: a few
// particles show their texture more plainly than a crowd does. Returns the steps that it took.
std::uint64_t for_each_moment(const Subject& subject, const std::function<void(const Simulation&)>& visit);

}  // namespace nebula
