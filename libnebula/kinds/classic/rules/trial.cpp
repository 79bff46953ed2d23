// What a trial run shows of an emitter.
#include <fmt/format.h>

#include "libnebula/effect/findings.hpp"
#include "libnebula/kinds/classic/forecast.hpp"
#include "libnebula/kinds/classic/tree.hpp"

namespace nebula::classic {
namespace {

// An emitter that may yet emit, or a child that has had few chances, is given the benefit of the doubt.
bool has_had_its_chance(const ClassicEmitter& spec, const InstancePool& instances) {
    constexpr std::uint64_t kEnoughChances = 100;
    if (spec.parent != nullptr) return instances.times_acquired() - instances.in_use() >= kEnoughChances;
    return instances[0].is_dead || instances[0].age >= emission_seconds(spec);
}

void check_silence(const ClassicEmitter& spec, const Simulation& simulation, Diagnostics& found) {
    if (simulation.nodes()[spec.index].total_spawned > 0 || spec.trigger == Trigger::never) return;
    if (!has_had_its_chance(spec, Tree::of(simulation, spec).instances_of(spec)) && !simulation.has_ended())
        return;
    if (is_explained(found, spec.pointer, {codes::kNeverEmits})) return;
    found.push_back(diagnose(codes::kNeverEmits,
                             fmt::format("this emitter emitted nothing in {} steps", simulation.steps()),
                             "shorten its interval, or lengthen its time", spec.pointer + "/rate"));
}

void check_growth(const ClassicEmitter& spec, const Simulation& simulation, std::size_t half_way,
                  Diagnostics& found) {
    constexpr double kAsGoodAsEndless = 3600;
    const bool is_child = spec.parent != nullptr;
    const bool keeps_starting = is_child || emission_seconds(spec) > kAsGoodAsEndless;
    if (!keeps_starting || particle_life(spec).most() < kAsGoodAsEndless || spec.dies_with_parent) return;

    const Node& node = simulation.nodes()[spec.index];
    const bool is_growing =
        node.live_particles > half_way + half_way / 2 && node.live_particles * 2 > node.total_spawned;
    const bool has_hit_cap =
        is_child && Tree::of(simulation, spec).instances_of(spec).ever_used() * 2 > contracts::kMaxInstances;
    if (!is_growing && !has_hit_cap) return;
    if (is_explained(found, spec.pointer, {codes::kDeathChildNeverStops, codes::kGrowsWithoutBound})) return;
    found.push_back(
        diagnose(codes::kGrowsWithoutBound,
                 fmt::format("these particles never die: {} are alive after {} steps, and more keep coming",
                             node.live_particles, simulation.steps()),
                 // A second Life would be overwritten by the first.
                 spec.particle_life ? "shorten the life in its Life initializer" : "add a Life initializer",
                 spec.pointer));
}

}  // namespace

void ClassicEmitter::check_trial(const TrialResult& trial, Diagnostics& found) const {
    check_silence(*this, trial.simulation, found);
    if (!trial.half_way.empty()) check_growth(*this, trial.simulation, trial.half_way[index], found);
}

}  // namespace nebula::classic
