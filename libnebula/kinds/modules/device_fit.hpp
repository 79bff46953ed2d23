#pragma once

#include <optional>
#include <string>

#include "libnebula/kinds/effect_spec.hpp"

namespace nebula::modules {

// Why an emitter cannot run on a device.
struct Obstacle {
    std::string cause;  // as in "emitter 1 has a sound"
    std::string pointer;
};

// How well an effect suits a device. Its modules emitters go together, since one may spawn into another.
struct DeviceFit {
    std::optional<Obstacle> first_obstacle;             // among all the emitters
    std::optional<Obstacle> first_obstacle_in_modules;  // among the modules emitters
    double largest_capacity = 0;                        // 0 when there is no modules emitter
    double likely_peak = 0;                             // of the largest; 0 when they have an obstacle
};

DeviceFit assess_for_device(const EffectSpec& effect, double dt, bool makes_pictures, bool makes_sound);

}  // namespace nebula::modules
