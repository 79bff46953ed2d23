#pragma once

#include <optional>

#include "libgpu/device_particles.hpp"
#include "libnebula/kinds/modules/driver.hpp"

namespace nebula::gpu {

// Runs a modules emitter whose particles are on a device, so that its own store stays empty. Every modules
// emitter of a run has one, or none has.
class DeviceDriver : public modules::ModulesDriver {
public:
    DeviceDriver(Device& device, const modules::ModulesEmitter& spec, std::uint32_t seed,
                 const Simulation& simulation);

    void make_particles(const Node& node, Emitter& emitter, const Births& births) override;
    void for_each_batch(const Node& node, const Emitter& emitter, const BatchFunction& visit) const override;
    void fill_instances(const Simulation& simulation, std::vector<Instance>& instances) const override;
    void add_bounds(Bounds& bounds) const override;
    void add_warnings(Diagnostics& warnings) const override;
    std::uint64_t extra_cost() const override;
    bool is_self_contained() const override { return false; }

private:
    void advance(Simulation& simulation, Emitter& emitter) override;
    void spawn_children(Simulation& simulation, const DeathSpawner& spawner, std::uint32_t death);

    // Reading them waits for the device, and keeps what it has fetched.
    mutable DeviceParticles particles_;
    std::optional<DeathEvent> parent_;  // while another emitter spawns into this one
};

}  // namespace nebula::gpu
