#pragma once

#include <algorithm>
#include <cstdint>

#include "libnebula/sim/simulation.hpp"

namespace nebula {

// Bounds a run or a search that may stop early. It counts work and not time, so that every machine stops at
// the same step.
class WorkBudget {
public:
    // In plain particle-steps, of which one core does a few hundred million a second.
    explicit WorkBudget(std::uint64_t most_work) : left_(most_work) {}

    bool is_spent() const { return left_ == 0; }
    // Takes a step, and pays for it.
    void step(Simulation& simulation) {
        simulation.step();
        pay(simulation.cost_of_step());
    }
    void pay(std::uint64_t work) { left_ -= std::min(left_, work); }

private:
    std::uint64_t left_;
};

}  // namespace nebula
