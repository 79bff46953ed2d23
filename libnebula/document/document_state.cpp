#include "libnebula/document/document_state.hpp"

#include <fmt/core.h>

#include "libnebula/core/errors.hpp"
#include "libnebula/document/asset_collector.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "libnebula/document/lempo_document.hpp"
#include "migrations/registry.hpp"

namespace nebula {
namespace {

constexpr std::string_view kWrapperKey = "particleSystemState";

[[noreturn]] void fail_no_effect(const SourceText& source, const std::string& cause,
                                 std::string pointer = {}) {
    Diagnostic diagnostic =
        diagnose(codes::kNotAnEffect, "this is not a three-nebula effect: " + cause,
                 "an effect is an object with an \"emitters\" list, or Lempo's \"emitter\" and \"states\"",
                 std::move(pointer));
    if (diagnostic.pointer.empty()) PlaceFinder(source.text()).place(diagnostic, 0);
    throw Error(std::move(diagnostic));
}

// What each asset site holds, by its pointer.
using SavedAssets = std::map<std::string, Json>;

SavedAssets save_assets(Json& effect) {
    SavedAssets saved;
    for (const AssetSite& site : find_asset_sites(effect)) {
        if (const Json* value = find_member(site.holder, site.key)) saved.emplace(site.pointer(), *value);
    }
    return saved;
}

void restore_assets(Json& effect, SavedAssets& saved) {
    for (const AssetSite& site : find_asset_sites(effect)) {
        const auto value = saved.find(site.pointer());
        if (value != saved.end()) set_member(*site.holder, site.key, std::move(value->second));
    }
}

std::uint64_t nesting_of(const Json& value) {
    if (!value.is_structured()) return 0;
    std::uint64_t deepest = 0;
    for (const Json& item : value) deepest = std::max(deepest, nesting_of(item));
    return deepest + 1;
}

}  // namespace

void DocumentState::Deleter::operator()(Json* json) const {
    delete json;
}

DocumentState::DocumentState(SourceText source, const AssetResolver& resolver, const DocumentOptions& options)
    : source_(std::move(source)),
      limits_(options.limits),
      root_(new Json(read_text(source_, limits_, &form_))) {
    placing_errors([&] {
        find_effect();
        migrate_and_resolve(resolver, options);
    });
    warnings_ = placed(std::move(warnings_));
    lempo_.healing = placed(std::move(lempo_.healing));
    sort_by_place(lempo_.healing);
    if (has_errors(warnings_)) throw Error(warnings_);
}

void DocumentState::find_effect() {
    effect_ = root_.get();
    Json* wrapped = find_member(effect_, kWrapperKey);
    if (wrapped != nullptr && !wrapped->is_null()) {
        effect_ = wrapped;
        effect_pointer_ = child_pointer("", kWrapperKey);
    } else if (looks_like_lempo(*root_)) {
        lempo_form_ = root_->is_array() ? LempoForm::list : LempoForm::single;
        *root_ = wrap_lempo(std::move(*root_));
    }
    if (!effect_->is_object()) fail_no_effect(source_, fmt::format("it is {}", kind_of(*effect_)));
    const Json* emitters = find_member(effect_, "emitters");
    if (emitters != nullptr && emitters->is_array()) return;
    // A newer version may keep its emitters elsewhere.
    if (as_count(find_member(effect_, "version"))) schema_version(*effect_);
    if (emitters == nullptr) fail_no_effect(source_, "it has no \"emitters\"");
    fail_no_effect(source_, fmt::format("\"emitters\" is {}", kind_of(*emitters)), "/emitters");
}

void DocumentState::migrate_and_resolve(const AssetResolver& resolver, const DocumentOptions& options) {
    Json& effect = *effect_;
    saved_version_ = schema_version(effect);
    for_each_ref(effect, [&](Json&, const std::string&) { saved_with_refs_ = true; });
    lempo_ = prepare_lempo_emitters(effect);

    SavedAssets saved = options.keep_assets_as_written ? save_assets(effect) : SavedAssets();
    Migrated migrated = migrate(std::move(effect));
    effect = std::move(migrated.effect);
    restore_assets(effect, saved);

    CollectedAssets collected = collect_assets(effect, migrated.pending_assets, resolver, options);
    assets_ = std::move(collected.uses);
    warnings_ = std::move(collected.diagnostics);
    // Lempo's own form has no place for `images`.
    const bool changed_assets =
        !is_lempo_file() && (collected.rewrote_effect || !lempo_.image_origins.empty());
    was_rewritten_ = changed_assets || !lempo_.healing.empty() || saved_version_ != contracts::kSchemaVersion;
    // Migrating adds a level, and what is written must be readable again.
    check_limit(contracts::kNestingLimit, limits_, nesting_of(*root_), "the migrated effect");
}

void DocumentState::placing_errors(const std::function<void()>& work) const {
    try {
        work();
    } catch (const Error& error) {
        throw Error(placed(error.diagnostics()));
    }
}

Json DocumentState::lempo_file() const {
    const Json& emitters = effect_->at("emitters");
    Diagnostics faults;
    for (std::size_t i = 0; i < emitters.size(); ++i)
        append(faults, validate_lempo(emitters[i].at("effect"), child_pointer("/emitters", i) + "/effect"));
    if (!faults.empty()) throw Error(placed(std::move(faults)));
    return unwrap_lempo(*effect_, lempo_form_ == LempoForm::list);
}

std::string DocumentState::saved_pointer(const std::string& pointer) const {
    const auto image = lempo_.image_origins.find(pointer);
    const std::string& origin = image != lempo_.image_origins.end() ? image->second : pointer;
    return is_lempo_file() ? unwrap_lempo_pointer(origin, lempo_form_ == LempoForm::list)
                           : effect_pointer_ + origin;
}

Diagnostics DocumentState::placed(Diagnostics diagnostics) const {
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.pointer.empty() || (is_lempo_file() && diagnostic.line != 0)) continue;
        diagnostic.pointer = saved_pointer(diagnostic.pointer);
        if (diagnostic.pointer.empty()) PlaceFinder(source_.text()).place(diagnostic, 0);
    }
    place_diagnostics(source_, limits_, diagnostics);
    return diagnostics;
}

}  // namespace nebula
