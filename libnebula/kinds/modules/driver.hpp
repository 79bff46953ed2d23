#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "libnebula/kinds/modules/source.hpp"

namespace nebula::modules {

// Runs one modules emitter on the CPU. A device's driver derives from it.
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

    // Moves the particles, and runs the death modules.
    virtual void advance(Simulation& simulation, Emitter& emitter);

    const ModulesEmitter& spec_;
    std::vector<DeathModule> death_modules_;

private:
    Random random_;
    std::vector<Source> sources_;
};

}  // namespace nebula::modules
