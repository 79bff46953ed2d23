// Lets a device outside libnebula make and move the particles of modules emitters.
#pragma once

#include <cstdint>

#include "libnebula/kinds/modules/spec.hpp"

namespace nebula {

class Offload {
public:
    virtual ~Offload() = default;

    // For each modules emitter of a run, whose node is in the simulation. The result is a ModulesDriver, and
    // a copy of it has particles of its own on the device.
    virtual Cloned<Driver> driver_for(const modules::ModulesEmitter& emitter, std::uint32_t seed,
                                      const Simulation& simulation) = 0;
};

}  // namespace nebula
