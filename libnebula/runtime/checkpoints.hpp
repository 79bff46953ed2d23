#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "libnebula/sim/simulation.hpp"

namespace nebula {

// Snapshots of one run at even intervals, so that seeking need not begin at the start. When there are too
// many, or they hold too many particles, every other one goes and the interval doubles. Copies share the
// snapshots.
class Checkpoints {
public:
    // Keeps a copy if one is due at this step.
    void offer(const Simulation& simulation);
    // The last one at or before `step`; null when there is none.
    const Simulation* latest_up_to(std::uint64_t step) const;

private:
    bool has_room_for(const Simulation& simulation) const;

    std::map<std::uint64_t, std::shared_ptr<const Simulation>> by_step_;
    std::uint64_t interval_ = 32;
};

}  // namespace nebula
