#include "libnebula/bake/birth_window.hpp"

#include <algorithm>

namespace nebula {

BirthWindow::BirthWindow(const EffectSpec& effect, const SystemOptions& options, std::uint64_t first,
                         std::uint64_t last)
    : first_(first), last_(last) {
    for (const auto& emitter : effect.emitters) outside_.push_back(emitter->depth == 0 ? 0 : kEndless);
    const auto has_capacity = [](const auto& emitter) { return emitter->capacity != kEndless; };
    if (std::any_of(effect.emitters.begin(), effect.emitters.end(), has_capacity))
        follow_normal_run(effect, options);
}

// With births suppressed, emitters are emptier than in a normal run. One normal run tells us which births a
// full emitter would have dropped.
void BirthWindow::follow_normal_run(const EffectSpec& effect, const SystemOptions& options) {
    Simulation normal = start_run(effect, options);
    normal.run_to(first_ - 1);
    while (normal.steps() < last_) {
        normal.step();
        for (const Node& node : normal.nodes()) {
            if (!node.emission.was_cut_short || node.spec.capacity == kEndless) continue;
            inside_.try_emplace(normal.steps(), outside_.size(), kEndless).first->second[node.spec.index] =
                node.emission.born;
        }
    }
}

void BirthWindow::step(Simulation& simulation) const {
    const std::uint64_t next = simulation.steps() + 1;
    if (next < first_ || next > last_) return simulation.step(outside_);
    const auto allowances = inside_.find(next);
    simulation.step(allowances != inside_.end() ? allowances->second : std::span<const double>());
}

void BirthWindow::run_to(Simulation& simulation, std::uint64_t step) const {
    while (simulation.steps() < step) this->step(simulation);
}

}  // namespace nebula
