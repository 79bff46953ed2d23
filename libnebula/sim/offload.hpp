// Lets a device outside libnebula move the particles of modules emitters. Births stay with the simulation.
#pragma once

#include <memory>
#include <optional>

#include "libnebula/sim/bounds.hpp"
#include "libnebula/sim/emitter.hpp"
#include "nebula/modules.hpp"

namespace nebula {

// One emitter's particles, on the device. Only the last three functions wait for it.
class RemoteParticles {
public:
    struct Reach {
        Bounds bounds;
        std::optional<std::uint64_t> first_step_not_finite;
    };

    virtual ~RemoteParticles() = default;

    // Takes a copy of the newborns. With a grave, their positions are relative to it.
    virtual void admit(const ParticleStore& newborns, const Grave& grave) = 0;
    // Takes a step. Returns the graves of those that died in it, oldest first, valid until the next call.
    virtual std::span<const std::uint32_t> advance() = 0;

    virtual Reach reach() = 0;
    // Both give the particles oldest first.
    virtual void for_each_batch(const std::function<void(const Batch&)>& visit) = 0;
    virtual void pack_instances(std::vector<Instance>& instances) = 0;
};

class Offload {
public:
    virtual ~Offload() = default;

    // For each modules emitter of a simulation, once its node is finished.
    virtual std::unique_ptr<RemoteParticles> take(const Node& node, double dt) = 0;
};

}  // namespace nebula
