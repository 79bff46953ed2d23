#include "libnebula/bake/wakes.hpp"

#include <algorithm>

#include "libnebula/draw/strip_painter.hpp"

namespace nebula {
namespace {

// From the emitter backwards, for a lap at the most.
std::vector<TrailSample> samples_behind(const Subject& subject, const EmitterSpec& spec, std::uint64_t step) {
    const Move& move = *subject.system.move;
    const Tail& tail = *spec.wake->strip.tail;
    const double dt = subject.system.dt;
    const std::uint64_t lap = steps_in_lap(move, dt);
    std::vector<TrailSample> samples;
    for (std::uint64_t back = 0; back <= lap && samples.size() < tail.samples; ++back) {
        const Vec3 own = spec.wake->origin + in_own_axes(spec, position_on(move, dt, step + lap - back));
        const TrailSample sample{in_scene(spec, subject.scene.down(), own, 0),
                                 static_cast<double>(back) * dt};
        if (sample.age > tail.most_seconds) break;
        const bool is_due =
            samples.empty() || (sample.age - samples.back().age + dt / 100 >= tail.interval &&
                                length(sample.position - samples.back().position) >= tail.least_distance);
        if (is_due) samples.push_back(sample);
    }
    return samples;
}

}  // namespace

bool has_wakes(const EffectSpec& effect) {
    return std::any_of(effect.top_level.begin(), effect.top_level.end(),
                       [](const EmitterSpec* spec) { return spec->wake.has_value(); });
}

bool shows_wakes(const Subject& subject) {
    return subject.system.move && has_wakes(subject.effect);
}

void paint_particles(const Subject& subject, const Simulation& simulation, DrawItems& items) {
    const Scene& scene = subject.scene;
    if (!shows_wakes(subject)) return scene.paint(simulation, items);
    for (const Node& node : simulation.nodes()) {
        if (!node.spec.wake || !node.spec.wake->hides_particles) scene.paint(simulation, node, items);
    }
    if (scene.shared_painter() != nullptr) scene.shared_painter()->paint(simulation, items);
}

void paint_wakes(const Subject& subject, std::uint64_t step, DrawItems& items) {
    if (!shows_wakes(subject)) return;
    static const Texture kWhite(Image{1, 1, {255, 255, 255, 255}});
    for (const EmitterSpec* spec : subject.effect.top_level) {
        if (spec->wake) paint_tail(spec->wake->strip, kWhite, samples_behind(subject, *spec, step), items);
    }
}

}  // namespace nebula
