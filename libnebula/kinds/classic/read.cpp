#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "libnebula/effect/renderers.hpp"
#include "libnebula/kinds/classic/forecast.hpp"
#include "libnebula/kinds/classic/kind.hpp"

namespace nebula::classic {
namespace {

Rate read_rate(const Fields& fields, const ClassicEmitter& spec) {
    Rate rate{read_span(fields, "particlesMin", "particlesMax"),
              read_span(fields, "perSecondMin", "perSecondMax")};
    const bool ever_emits =
        spec.is_burst || std::max(rate.interval.least(), 0.0) < std::min(spec.emit_seconds, spec.life);
    const auto is_fractional = [](double count) { return count != std::floor(count); };
    const std::vector<double>& choices = rate.count.choices;
    const bool can_be_fractional =
        is_fractional(rate.fewest()) || std::any_of(choices.begin(), choices.end(), is_fractional);
    if (ever_emits && (can_be_fractional || rate.fewest() < 0)) {
        fields.report(
            codes::kEndlessSpawn, can_be_fractional || rate.count.from < 0 ? "particlesMin" : "particlesMax",
            fmt::format("the count of particles can be {}, so three-nebula spawns for ever inside one step",
                        can_be_fractional ? "fractional" : "negative"),
            "use whole numbers, 0 or more");
    }
    return rate;
}

void read_timing(const Fields& fields, ClassicEmitter& spec) {
    spec.emit_seconds = fields.lifetime("totalEmitTimes");
    spec.life = fields.lifetime("life");
    spec.is_burst = spec.emit_seconds == 1;
    if (spec.is_burst) spec.life = 1;
    spec.rate = read_rate(fields.object("rate", contracts::kRate), spec);
}

void read_bond_to_parent(const Fields& fields, ClassicEmitter& spec) {
    if (is_truthy(fields.raw("inherit"))) {
        const Fields inherit = fields.object("inherit", contracts::kInherit);
        const auto mode = [&](const char* name) {
            return inherit.choice(name, {{"always", Inherit::always}, {"onCreate", Inherit::on_create}},
                                  Inherit::none);
        };
        spec.inherit_position = mode("position");
        spec.inherit_rotation = mode("rotation");
        spec.inherit_scale = mode("scale");
    }
    spec.dies_with_parent = fields.choice("orphanPolicy") == "kill";
    const std::string_view trigger = is_truthy(fields.raw("trigger")) ? fields.choice("trigger") : "spawn";
    spec.starts_on = trigger.empty() ? "never" : trigger;
    if (trigger != "spawn") spec.trigger = trigger == "death" ? Trigger::death : Trigger::never;
}

// A top-level emitter sets up its own behaviours before it has a seed, and a child's instance never does.
void check_emitter_behaviour(const Behaviour& item, bool is_child, Diagnostics& found) {
    const BehaviourRule::Traits traits = item.rule->traits();
    if (is_child && item.is_enabled && traits.needs_set_up) {
        found.push_back(diagnose(
            codes::kChildBehaviourThrows,
            "three-nebula throws while stepping, because a child's instances never set up "
            "their emitterBehaviours",
            "move it to the parent's behaviours and let the child inherit, or remove it", item.pointer));
    }
    if (!is_child && traits.starts_at_random) {
        found.push_back(
            diagnose(codes::kUnseededRandom,
                     "in the browser this rotation differs on every run, whatever the seed; Nebula seeds it",
                     "give the emitter a fixed \"rotation\"", item.pointer));
    }
}

void read_children(const Fields& fields, ClassicEmitter& parent, const Reading& reading) {
    const std::span<const Json> items = fields.list("children");
    if (parent.depth >= contracts::kMaxDepth && !items.empty()) {
        return fields.report(
            codes::kChildrenTooDeep, "children",
            fmt::format("children are nested more than {} deep, so three-nebula throws while loading",
                        contracts::kMaxDepth));
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        const EmitterPlace place{fmt::format("{}/children/{}", parent.path, i),
                                 child_pointer(fields.pointer("children"), i), parent.depth + 1};
        const Kind* claimant = find_kind(reading.kinds, items[i]);
        if (claimant == nullptr || claimant == &kind()) {
            parent.children.push_back(&read_emitter(items[i], place, &parent, reading));
        } else {
            reading.found.push_back(diagnose(codes::kMisplacedKind,
                                             "an emitter with a kind cannot be a child",
                                             "move it to \"emitters\"", place.pointer + "/kind"));
        }
    }
}

}  // namespace

const ClassicEmitter& read_emitter(const Json& json, const EmitterPlace& place, const ClassicEmitter* parent,
                                   const Reading& reading) {
    const Fields fields(&json, place.pointer, contracts::kEmitter, reading.found, reading.browser);
    auto& spec = reading.add<ClassicEmitter>(place);
    spec.parent = parent;
    // three-nebula does not read it, so it may be anything.
    if (const Json* id = find_member(&json, "id"); id != nullptr && id->is_string())
        spec.id = id->get<std::string>();
    spec.browser = reading.browser;
    read_timing(fields, spec);
    spec.position = fields.object("position", contracts::kVector).vector();
    spec.rotation = fields.object("rotation", contracts::kVector).vector();
    spec.damping = fields.number("damping");
    spec.behaviours = read_behaviours(fields, "behaviours");
    read_initializers(fields, spec);
    spec.emitter_behaviours = read_behaviours(fields, "emitterBehaviours");
    for (const Behaviour& item : spec.emitter_behaviours)
        check_emitter_behaviour(item, parent != nullptr, reading.found);
    read_renderers(fields, spec);
    if (parent != nullptr) read_bond_to_parent(fields, spec);
    read_children(fields, spec, reading);
    spec.forecast = forecast_of(spec);
    spec.advice = {spec.pointer + "/rate", spec.pointer + "/emitterBehaviours",
                   "look for a velocity with no theta, a mass of 0, or a zone with too few numbers"};
    return spec;
}

}  // namespace nebula::classic
