#include "libnebula/effect/read_effect.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/core/text.hpp"
#include "libnebula/document/emitter_kind.hpp"
#include "libnebula/effect/module_readers.hpp"

namespace nebula {
namespace {

Rate read_rate(const Fields& fields, const EmitterSpec& spec) {
    Rate rate{fields.range("particlesMin", "particlesMax"), fields.range("perSecondMin", "perSecondMax")};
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

void read_timing(const Fields& fields, EmitterSpec& spec) {
    spec.emit_seconds = fields.lifetime("totalEmitTimes");
    spec.life = fields.lifetime("life");
    spec.is_burst = spec.emit_seconds == 1;
    if (spec.is_burst) spec.life = 1;
    spec.rate = read_rate(fields.object("rate", contracts::kRate), spec);
}

void read_bond_to_parent(const Fields& fields, EmitterSpec& spec) {
    if (is_truthy(fields.raw("inherit"))) {
        const Fields inherit = fields.object("inherit", contracts::kInherit);
        const auto mode = [&](const char* name) {
            return std::min(static_cast<Inherit>(inherit.choice(name)), Inherit::none);
        };
        spec.inherit_position = mode("position");
        spec.inherit_rotation = mode("rotation");
        spec.inherit_scale = mode("scale");
    }
    spec.dies_with_parent = fields.choice("orphanPolicy") == 1;
    if (is_truthy(fields.raw("trigger"))) spec.trigger = static_cast<Trigger>(fields.choice("trigger"));
}

// A top-level emitter sets up its own behaviours before it has a seed, and a child's instance never does.
void check_emitter_behaviour(const Behaviour& item, bool is_child, Diagnostics& found) {
    using behaviour::Rotate;
    const auto* rotate = std::get_if<Rotate>(&item.rule);
    const bool needs_set_up = std::holds_alternative<behaviour::Color>(item.rule) ||
                              (rotate != nullptr && rotate->mode >= Rotate::Mode::between);
    if (is_child && item.is_enabled && needs_set_up) {
        found.push_back(diagnose(
            codes::kChildBehaviourThrows,
            "three-nebula throws while stepping, because a child's instances never set up "
            "their emitterBehaviours",
            "move it to the parent's behaviours and let the child inherit, or remove it", item.pointer));
    }
    if (!is_child && rotate != nullptr && (rotate->random_from || rotate->random_to)) {
        found.push_back(
            diagnose(codes::kUnseededRandom,
                     "in the browser this rotation differs on every run, whatever the seed; Nebula seeds it",
                     "give the emitter a fixed \"rotation\"", item.pointer));
    }
}

std::vector<EmitterSpec> read_children(const Fields& parent, const std::string& parent_path,
                                       std::size_t depth);

EmitterSpec read_emitter(const Fields& fields, std::string path, std::size_t depth) {
    EmitterSpec spec{std::move(path), fields.pointer()};
    read_timing(fields, spec);
    spec.position = fields.object("position", contracts::kVector).vector();
    spec.rotation = fields.object("rotation", contracts::kVector).vector();
    spec.damping = fields.number("damping");
    spec.behaviours = read_behaviours(fields, "behaviours");
    read_initializers(fields, spec);
    spec.emitter_behaviours = read_behaviours(fields, "emitterBehaviours");
    for (const Behaviour& item : spec.emitter_behaviours)
        check_emitter_behaviour(item, depth > 0, fields.found());
    read_renderers(fields, spec);
    if (depth > 0) read_bond_to_parent(fields, spec);
    spec.children = read_children(fields, spec.path, depth + 1);
    return spec;
}

std::vector<EmitterSpec> read_children(const Fields& parent, const std::string& parent_path,
                                       std::size_t depth) {
    std::vector<EmitterSpec> children;
    const std::span<const Json> items = parent.list("children");
    if (depth > contracts::kMaxDepth && !items.empty()) {
        parent.report(
            codes::kChildrenTooDeep, "children",
            fmt::format("children are nested more than {} deep, so three-nebula throws while loading",
                        contracts::kMaxDepth));
        return children;
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string pointer = child_pointer(parent.pointer("children"), i);
        if (emitter_kind(items[i]).empty()) {
            children.push_back(read_emitter({&items[i], pointer, contracts::kEmitter, parent.found()},
                                            fmt::format("{}/children/{}", parent_path, i), depth));
        } else {
            parent.found().push_back(diagnose(codes::kMisplacedKind,
                                              "an emitter with a kind cannot be a child",
                                              "move it to \"emitters\"", pointer + "/kind"));
        }
    }
    return children;
}

EmitterSpec read_top_level(const Json& json, std::size_t index, const AssetUses& assets,
                           const ModuleRegistry& registry, Diagnostics& found) {
    EmitterSpec spec{std::to_string(index), child_pointer("/emitters", index)};
    const std::string_view kind = emitter_kind(json);
    if (kind.empty() && !claims_kind(json))
        return read_emitter({&json, spec.pointer, contracts::kEmitter, found}, spec.path, 0);
    if (find_member(&json, "kind") == nullptr) {
        found.push_back(diagnose(codes::kMissingField,
                                 "this emitter has neither three-nebula's \"rate\" nor a \"kind\"",
                                 R"(add "kind": "modules" or "kind": "lempo")", spec.pointer));
        return spec;
    }
    if (kind.empty()) {
        const Json& written = *find_member(&json, "kind");
        const std::string_view closest =
            closest_name(written.is_string() ? written.get<std::string>() : "", contracts::kEmitterKinds);
        found.push_back(
            diagnose(codes::kUnknownType,
                     fmt::format("there is no emitter kind {}{}", quote(written), did_you_mean(closest)),
                     "use one of " + listed(contracts::kEmitterKinds), spec.pointer + "/kind"));
        return spec;
    }
    const Fields fields(&json, spec.pointer,
                        kind == "lempo" ? contracts::kLempoEmitter : contracts::kModulesEmitter, found);
    spec.id = fields.text("id");
    spec.is_flat = spec.sprite.has_alpha = spec.sprite.has_colour = true;
    kind == "lempo" ? read_lempo(fields, spec) : modules::read_emitter(fields, assets, registry, spec);
    read_renderers(fields, spec);
    if (!fields.list("children").empty())
        fields.report(codes::kMisplacedKind, "children", "an emitter with a kind cannot have children",
                      "move them to \"emitters\"");
    return spec;
}

}  // namespace

EffectSpec read_effect(const DocumentState& document, const ModuleRegistry& registry) {
    EffectSpec effect;
    for (const Json& json :
         Fields(&document.effect(), "", contracts::kEffect, effect.warnings).list("emitters"))
        effect.emitters.push_back(
            read_top_level(json, effect.emitters.size(), document.assets(), registry, effect.warnings));
    modules::link_emitters(effect.emitters, effect.warnings);
    // A field that is read twice is still one fault.
    const auto is_same = [](const Diagnostic& a, const Diagnostic& b) {
        return a.pointer == b.pointer && a.message == b.message;
    };
    effect.warnings.erase(std::unique(effect.warnings.begin(), effect.warnings.end(), is_same),
                          effect.warnings.end());
    if (has_errors(effect.warnings)) throw Error(std::move(effect.warnings));
    return effect;
}

}  // namespace nebula
