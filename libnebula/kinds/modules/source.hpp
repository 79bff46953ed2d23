#pragma once

#include <functional>
#include <vector>

#include "libnebula/kinds/modules/spec.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula::modules {

// A spawn module at work: its clock, and what it does to a newborn.
class Source {
public:
    // Gives birth to so many, and returns whether they all fitted.
    using Emit = std::function<bool(double count, Recipe recipe)>;

    Source(const Spawner& spawner, const ModulesEmitter& target);

    void step(double step, Random& random, const Emit& emit);
    bool may_emit() const;
    Recipe recipe() const { return {set_up_, spawner_.number}; }

private:
    void take_over(CustomSpawn module);
    void step_rate(const Range& rate, double dt, Random& random, const Emit& emit);
    void step_burst(const BurstSpawn& burst, double dt, const Emit& emit);

    const Spawner& spawner_;
    std::vector<SpawnModule> set_up_;
    std::function<std::size_t(double)> custom_count_;
    double seconds_left_;
    double owed_ = 0;             // particles, for a rate
    double seconds_ = 0;          // into a burst's schedule
    std::size_t next_entry_ = 0;  // of that schedule
};

}  // namespace nebula::modules
