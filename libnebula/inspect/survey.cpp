#include "libnebula/inspect/survey.hpp"

#include <algorithm>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/effect/parts.hpp"
#include "libnebula/effect/read_effect.hpp"
#include "libnebula/sim/simulation.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kMostWork = 1'000'000'000;  // in plain particle-steps: a few seconds

std::string start_of(const Node& node) {
    if (!node.is_child) return {};
    if (node.spec.trigger == Trigger::never) return "never";
    return node.spec.trigger == Trigger::death ? "death" : "spawn";
}

// The parts of an emitter stand after it in an outline, and before the next emitter.
std::vector<std::string> parts_of(const std::vector<Part>& parts, const std::string& emitter) {
    auto part =
        std::find_if(parts.begin(), parts.end(), [&](const Part& at) { return at.pointer == emitter; });
    std::vector<std::string> names;
    if (part->type->is_ours) names.emplace_back(part->type->name);
    for (const std::size_t depth = part->depth;
         ++part != parts.end() && part->depth == depth && part->pointer.starts_with(emitter + '/');) {
        const bool is_detail = part->role == Part::Role::object || part->role == Part::Role::distribution;
        if (!is_detail && part->is_enabled) names.emplace_back(part->type->name);
    }
    return names;
}

}  // namespace

std::vector<AssetSummary> survey_assets(const DocumentState& document, ImageChecker& images) {
    std::vector<AssetSummary> assets;
    for (const auto& [ref, use] : document.assets()) {
        const ImageFacts facts = can_decode_image(use.asset.bytes())
                                     ? images.facts_of(use.asset, document.limits())
                                     : ImageFacts();
        assets.push_back({ref, media_type_of(use.asset), use.asset.bytes().size(), facts.width, facts.height,
                          use.pointers});
    }
    std::stable_sort(assets.begin(), assets.end(),
                     [](const AssetSummary& a, const AssetSummary& b) { return a.bytes > b.bytes; });
    return assets;
}

RunSummary survey_run(const DocumentState& document, const SystemOptions& options) {
    const EffectSpec effect = read_effect(document);
    Simulation simulation(effect, options);
    for (std::uint64_t work = 0;
         work < kMostWork && simulation.steps() < options.planned_steps && !simulation.has_ended();
         work += simulation.cost_of_step()) {
        simulation.step();
    }
    RunSummary run{{}, simulation.counts().peak_particles, simulation.steps(), simulation.has_ended()};
    const std::vector<Part> parts = list_parts(document.effect());
    for (const Node& node : simulation.nodes()) {
        const std::string& path = node.spec.path;
        const auto depth = static_cast<std::size_t>(std::count(path.begin(), path.end(), '/') / 2);
        run.emitters.push_back(
            {path, depth, start_of(node), parts_of(parts, node.spec.pointer), node.peak_particles});
    }
    return run;
}

}  // namespace nebula
