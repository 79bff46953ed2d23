#pragma once

#include <algorithm>
#include <cstdint>

#include "libnebula/sim/simulation.hpp"

namespace nebula {

// Bounds a run that may stop early. It counts work and not time, so that every machine stops at
// the same step.
class WorkBudget {
public:
    // In plain particle-steps, of which one core does a few hundred million a second.
    explicit WorkBudget(std::uint64_t most_work) : left_(most_work) {}

    bool is_spent() const { return left_ == 0; }
    // Takes a step, and pays for it.
    void step(Simulation& simulation) {
        simulation.step();
        left_ -= std::min(left_, simulation.cost_of_step());
    }

private:
    std::uint64_t left_;
};

}  // namespace nebula
