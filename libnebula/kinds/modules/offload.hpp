// Lets a device outside libnebula move the particles of modules emitters. Births stay on the CPU.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "libnebula/kinds/modules/spec.hpp"

namespace nebula::modules {

class RemoteParticles;

// A particle that died in the last step, when only a device knows where.
struct DeathEvent {
    const RemoteParticles* emitter = nullptr;
    std::uint32_t index = 0;  // among that emitter's deaths in the step
};

// One emitter's particles, on the device. Only the last three functions wait for it.
class RemoteParticles {
public:
    struct Reach {
        Bounds bounds;
        std::optional<std::uint64_t> first_step_not_finite;
    };

    virtual ~RemoteParticles() = default;

    // Takes a copy of the newborns. With a parent, their positions are relative to where it died.
    virtual void admit(const ParticleStore& newborns, const DeathEvent& parent) = 0;
    // Takes a step, and returns how many died in it. Their deaths are numbered from the oldest.
    virtual std::size_t advance() = 0;

    virtual Reach reach() = 0;
    // Both give the particles oldest first.
    virtual void for_each_batch(const BatchFunction& visit) = 0;
    virtual void fill_instances(std::vector<Instance>& instances) = 0;
};

}  // namespace nebula::modules

namespace nebula {

class Offload {
public:
    virtual ~Offload() = default;

    // For each modules emitter of a run. A copy of the result has particles of its own on the device.
    virtual Cloned<modules::RemoteParticles> take(const modules::ModulesEmitter& emitter,
                                                  std::shared_ptr<const Layout> layout, double dt) = 0;
};

}  // namespace nebula
