#include "apps/step/run.hpp"

#include "libnebula/core/errors.hpp"
#include "libnebula/sim/forecast.hpp"
#include "libnebula/sim/kinds/lempo_records.hpp"

namespace nebula::cli {
namespace {

// Looking for the end must not make a short run long.
std::optional<std::uint64_t> look_for_end(Simulation& simulation, Diagnostics& found) {
    constexpr std::uint64_t kBudget = 20'000'000;
    try {
        for (std::uint64_t work = 0; work < kBudget; work += simulation.cost_of_step()) {
            simulation.step();
            if (simulation.has_ended()) return simulation.steps();
        }
    } catch (const Error& error) {
        if (error.diagnostics().front().code == codes::kGpuFailed.name) throw;
        // The steps that were asked for are sound, so what goes wrong after them is only a warning.
        found.push_back(error.diagnostics().front());
        found.back().severity = Severity::warning;
    }
    return std::nullopt;
}

}  // namespace

Summary run_steps(const EffectSpec& effect, const StepOptions& options, OutputFiles& files,
                  Diagnostics& found) {
    const auto is_lempo = [](const EmitterSpec& spec) { return spec.lempo != nullptr; };
    if (options.dumps_lempo_records && std::none_of(effect.emitters.begin(), effect.emitters.end(), is_lempo))
        fail_usage("--record lempo needs an effect with a Lempo emitter");
    SystemOptions system = options.system;
    system.planned_steps = *options.steps.rbegin();
    Simulation simulation(effect, system);
    const auto dump = options.dump ? files.open(*options.dump) : nullptr;
    Summary summary{system.seed, system.dt, system.offload == nullptr};
    for (const std::uint64_t step : options.steps) {
        while (simulation.steps() < step) {
            simulation.step();
            if (!summary.end_step && simulation.has_ended()) summary.end_step = simulation.steps();
        }
        summary.steps.push_back({step, simulation.counts().particles, digest_of(simulation)});
        if (dump) (options.dumps_lempo_records ? write_lempo_dump_line : write_dump_line)(simulation, dump);
    }
    summary.counts = simulation.counts();
    summary.bounds = simulation.bounds();
    for (const Node& node : simulation.nodes()) {
        summary.emitters.push_back(
            {node.spec.path, node.live_particles, node.peak_particles, node.total_spawned});
    }
    append(found, simulation.warnings());
    summary.is_endless = !summary.end_step && never_ends(effect);
    if (!summary.end_step && !summary.is_endless) summary.end_step = look_for_end(simulation, found);
    return summary;
}

}  // namespace nebula::cli
