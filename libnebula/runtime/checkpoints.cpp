#include "libnebula/runtime/checkpoints.hpp"

namespace nebula {
namespace {

constexpr std::size_t kMostSnapshots = 16;
// About 30 MB.
constexpr std::uint64_t kMostParticles = 250'000;

// An instance has arrays of its own, which take about as much memory as a few dozen particles do.
std::uint64_t weight_of(const Simulation& simulation) {
    constexpr std::uint64_t kPerInstance = 32;
    std::uint64_t weight = simulation.particles();
    for (const Node& node : simulation.nodes()) weight += kPerInstance * node.instances.size();
    return weight;
}

}  // namespace

bool Checkpoints::has_room_for(const Simulation& simulation) const {
    std::uint64_t weight = weight_of(simulation);
    for (const auto& [step, snapshot] : by_step_) weight += weight_of(*snapshot);
    return by_step_.size() < kMostSnapshots && weight <= kMostParticles;
}

void Checkpoints::offer(const Simulation& simulation) {
    const std::uint64_t step = simulation.steps();
    if (step % interval_ != 0 || by_step_.contains(step)) return;
    if (simulation.has_met_budget() || !simulation.is_self_contained() ||
        weight_of(simulation) > kMostParticles)
        return;
    while (!has_room_for(simulation)) {
        interval_ *= 2;
        std::erase_if(by_step_, [&](const auto& entry) { return entry.first % interval_ != 0; });
        if (step % interval_ != 0) return;
    }
    by_step_.emplace(step, std::make_shared<const Simulation>(simulation));
}

const Simulation* Checkpoints::latest_up_to(std::uint64_t step) const {
    const auto after = by_step_.upper_bound(step);
    return after == by_step_.begin() ? nullptr : std::prev(after)->second.get();
}

}  // namespace nebula
