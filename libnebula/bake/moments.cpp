#include "libnebula/bake/moments.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/sim/work_budget.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kMostSearchingWork = 1'000'000'000;  // in plain particle-steps
constexpr std::uint64_t kEvenMoments = 20;
// For starts and ends. The allowance grows with the run, so that a busy opening cannot use it all.
constexpr std::uint64_t kFirstExtraMoments = 10;
constexpr std::uint64_t kLaterExtraMoments = 14;

double seconds_to_show(const Forecast& forecast) {
    constexpr double kNeverSettling = 10;
    constexpr double kRepeating = 1.5;
    // Clocks tick in whole steps, so each generation of particles may run a little over its forecast.
    constexpr double kMargin = 0.25;
    const double settled = seconds_to_settle(forecast);
    if (!(settled <= kLongestRunSeconds)) return kNeverSettling;
    return settled + (forecast.emit_seconds > kLongestRunSeconds ? kRepeating : kMargin);
}

std::uint64_t steps_to_show(const Subject& subject) {
    double seconds = 0;
    for (const EmitterSpec* emitter : subject.effect.top_level)
        seconds = std::max(seconds, seconds_to_show(emitter->forecast));
    return static_cast<std::uint64_t>(std::ceil(seconds / subject.system.dt)) + 1;
}

// Each emitter's particles at the last moment that was visited.
class Populations {
public:
    explicit Populations(const Simulation& simulation) : counts_(simulation.nodes().size()) {}

    bool has_changed_much(const Simulation& simulation) const {
        constexpr std::size_t kFactor = 3;
        return std::any_of(simulation.nodes().begin(), simulation.nodes().end(), [&](const Node& node) {
            const std::size_t before = counts_[node.spec.index], now = node.live_particles;
            return now > 0 && (now >= kFactor * before || before >= kFactor * now);
        });
    }

    void note(const Simulation& simulation) {
        for (const Node& node : simulation.nodes()) counts_[node.spec.index] = node.live_particles;
    }

private:
    std::vector<std::size_t> counts_;
};

}  // namespace

double seconds_to_settle(const Forecast& forecast) {
    const bool goes_on = forecast.emit_seconds > kLongestRunSeconds;
    const double last_birth = goes_on ? forecast.last_change + forecast.longest_gap : forecast.emit_seconds;
    return last_birth + forecast.lineage_seconds;
}

std::uint64_t for_each_moment(const Subject& subject, const std::function<void(const Simulation&)>& visit) {
    const std::uint64_t last = steps_to_show(subject);
    const std::uint64_t interval = std::max<std::uint64_t>(last / kEvenMoments, 1);
    const std::uint64_t phase = static_cast<std::uint64_t>(subject.system.seed) % 4 * interval / 4;
    Simulation simulation = start_run(subject.effect, subject.system, subject.scene.look());
    Populations populations(simulation);
    std::uint64_t extras = 0;
    for (WorkBudget budget(kMostSearchingWork);
         !budget.is_spent() && simulation.steps() < last && !simulation.has_ended();) {
        budget.step(simulation);
        const bool is_even = simulation.steps() % interval == phase;
        const bool has_allowance =
            extras < kFirstExtraMoments + kLaterExtraMoments * simulation.steps() / last;
        if (!is_even && !(has_allowance && populations.has_changed_much(simulation))) continue;
        extras += is_even ? 0 : 1;
        populations.note(simulation);
        visit(simulation);
    }
    return simulation.steps();
}

}  // namespace nebula
