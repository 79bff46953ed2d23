#pragma once

#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "libnebula/kinds/modules/offload.hpp"
#include "libnebula/kinds/modules/source.hpp"

namespace nebula::modules {

// Runs one modules emitter on the CPU.
class ModulesDriver : public Driver {
public:
    ModulesDriver(const ModulesEmitter& spec, std::uint32_t seed);

    void step(Simulation& simulation) override;
    bool may_emit() const override;
    bool is_self_contained() const override { return !spec_.has_custom_module(); }

    // Replaces the contents of `instances`.
    virtual void fill_instances(const Simulation& simulation, std::vector<Instance>& instances) const;

protected:
    // A SpawnOnDeath at work.
    struct DeathSpawner {
        const SpawnOnDeath& link;
        Source source;
    };
    using DeathModule = std::variant<DeathSpawner, CustomDeath>;

    // Is called after each birth that the emitter's own spawners give.
    virtual void on_births(Emitter& /*emitter*/) {}
    // Moves the particles, and runs the death modules.
    virtual void advance(Simulation& simulation, Emitter& emitter);

    const ModulesEmitter& spec_;
    std::vector<DeathModule> death_modules_;

private:
    Random random_;
    std::vector<Source> sources_;
};

// The same with its particles on a device. The emitter's own store holds only those that are being born.
// Every modules emitter of a run has one, or none has.
class DeviceDriver : public ModulesDriver {
public:
    DeviceDriver(const ModulesEmitter& spec, std::uint32_t seed, Cloned<RemoteParticles> particles)
        : ModulesDriver(spec, seed), particles_(std::move(particles)) {}

    void for_each_batch(const Node& node, const Emitter& emitter, const BatchFunction& visit) const override;
    void fill_instances(const Simulation& simulation, std::vector<Instance>& instances) const override;
    void add_bounds(Bounds& bounds) const override;
    void add_warnings(Diagnostics& warnings) const override;
    std::uint64_t extra_cost() const override;
    bool is_self_contained() const override { return false; }

private:
    void on_births(Emitter& emitter) override { hand_over(emitter, {}); }
    void advance(Simulation& simulation, Emitter& emitter) override;
    void hand_over(Emitter& emitter, const DeathEvent& parent);

    // Reading them waits for the device, and keeps what it has fetched.
    mutable Cloned<RemoteParticles> particles_;
};

}  // namespace nebula::modules
