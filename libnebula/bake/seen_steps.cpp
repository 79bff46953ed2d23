#include "libnebula/bake/seen_steps.hpp"

#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/bake/visibility.hpp"

namespace nebula {
namespace {

constexpr double kTrace = 0.002;
constexpr double kSecondsToSearch = 30;

bool shows_at(const Subject& subject, std::uint64_t step) {
    const Timeline timeline{{step}};
    double light = 0;
    Playback(subject, timeline).play([&](const DrawItems& items) { light = light_of(items); });
    return light > 0;
}

}  // namespace

std::optional<SeenSteps> find_seen_steps(const Subject& subject, std::uint64_t steps) {
    Simulation simulation = start_run(subject.effect, subject.system, subject.scene.look());
    std::optional<SeenSteps> seen;
    double most_light = 0;
    DrawItems items;
    while (simulation.steps() < steps && !simulation.has_ended()) {
        simulation.step();
        items.clear();
        subject.scene.paint(simulation, items);
        const double light = light_of(items);
        if (!(light > kTrace * most_light)) continue;
        const std::uint64_t step = simulation.steps();
        seen = {seen ? seen->first : step, seen && light <= most_light ? seen->brightest : step, step};
        most_light = std::max(most_light, light);
    }
    return seen;
}

std::uint64_t find_step_that_shows(const Effect& effect, const SystemOptions& system, std::uint64_t usual) {
    std::optional<SeenSteps> seen;
    collect_warnings(effect, [&](Diagnostics&) {
        const Subject subject = subject_of(effect, system);
        if (shows_at(subject, usual)) return;
        seen = find_seen_steps(subject, static_cast<std::uint64_t>(kSecondsToSearch / system.dt));
    });
    return seen ? seen->brightest : usual;
}

}  // namespace nebula
