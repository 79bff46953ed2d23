// The update modules as WGSL, for a device to run in place of module_rules.cpp.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "libnebula/effect/modules.hpp"

namespace nebula::kernels {

// An emitter's modules, in order. The shader around them supplies `p`, the particle; `age_before`;
// `tables`, an array of f32; and `frame.clocks`.
struct WgslRules {
    std::string functions;
    std::string body;
    std::vector<float> tables;
    std::vector<double> clock_speeds;  // one for each Turbulence
};

WgslRules compose_wgsl(std::span<const modules::Rule> rules, double dt);

// An entry of `frame.clocks`: a Turbulence's two offsets, split so that a long run loses no precision.
struct WgslClock {
    explicit WgslClock(double time);

    std::array<std::int32_t, 2> whole;
    std::array<float, 2> fraction;
};

}  // namespace nebula::kernels
