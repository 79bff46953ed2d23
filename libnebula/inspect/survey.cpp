#include <map>

#include "libnebula/bake/option_checks.hpp"
#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/bake/screen_sizes.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/kinds/parts.hpp"
#include "libnebula/kinds/run.hpp"
#include "libnebula/runtime/effect_state.hpp"
#include "libnebula/sim/work_budget.hpp"
#include "nebula/inspect.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kMostSurveyWork = 1'000'000'000;  // in plain particle-steps: a few seconds

// The parts of an emitter stand after it in the list, and before the next emitter.
std::vector<std::string> parts_of(const std::vector<Part>& parts, std::vector<Part>::const_iterator part) {
    const std::string& emitter = part->pointer;
    std::vector<std::string> names;
    if (part->type->is_ours) names.emplace_back(part->type->name);
    const std::size_t depth = part->depth;
    for (++part; part != parts.end() && part->depth == depth && part->pointer.starts_with(emitter + '/');
         ++part) {
        const bool is_detail = part->role == Part::Role::object || part->role == Part::Role::distribution;
        if (!is_detail && part->is_enabled) names.emplace_back(part->type->name);
    }
    return names;
}

RunSurvey run_and_survey(const Effect& effect, const SurveyOptions& options) {
    SystemOptions system = options.system;
    system.planned_steps = options.most_steps;
    Simulation simulation = start_run(state_of(effect_for(effect, system.target)).spec, system);
    WorkBudget budget(kMostSurveyWork);
    while (!budget.is_spent() && simulation.steps() < options.most_steps && !simulation.has_ended())
        budget.step(simulation);
    RunSurvey run{{}, simulation.counts().peak_particles, simulation.steps(), simulation.has_ended()};
    const std::vector<Part> parts = list_parts(state_of(effect.document()).effect());
    std::map<std::string_view, std::vector<Part>::const_iterator> by_pointer;
    for (auto part = parts.begin(); part != parts.end(); ++part) by_pointer.emplace(part->pointer, part);
    for (const Node& node : simulation.nodes()) {
        const EmitterSpec& spec = node.spec;
        run.emitters.push_back({spec.path, spec.depth, std::string(spec.starts_on),
                                parts_of(parts, by_pointer.at(spec.pointer)), node.peak_particles});
    }
    return run;
}

}  // namespace

RunSurvey survey_run(const Effect& effect, const SurveyOptions& options) {
    RunSurvey run;
    collect_warnings(effect, [&](Diagnostics&) { run = run_and_survey(effect, options); });
    return run;
}

std::map<AssetRef, double> survey_screen_sizes(const Effect& effect, const Viewing& viewing,
                                               std::int64_t seed) {
    check_picture({.size = viewing.size, .camera = viewing.camera, .framing = viewing.framing});
    ScreenSizes sizes;
    collect_warnings(effect, [&](Diagnostics&) {
        sizes =
            screen_sizes(subject_of(effect, system_for(viewing, effect.document().limits(), seed)), viewing);
    });
    return sizes;
}

}  // namespace nebula
