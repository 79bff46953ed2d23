#include "apps/inspect/inspection.hpp"

#include <nlohmann/json.hpp>

#include <mutex>

#include "apps/cli/batch.hpp"
#include "libnebula/check/verify.hpp"
#include "libnebula/core/parallel.hpp"
#include "libnebula/document/asset_sites.hpp"
#include "libnebula/effect/read_effect.hpp"

namespace nebula::cli {
namespace {

constexpr Size kPreviewSize{224, 224};

void add_to_gallery(OpenedEffect& opened, const SystemOptions& system, ImageChecker& images,
                    Inspection& into) {
    const DocumentState& document = state_of(opened.document);
    OutputFiles none;
    into.findings =
        verify(document, {opened.config, system.seed, true, opened.bundle.has_value()}, images, none);
    if (!has_all_assets(document)) return;
    try {
        document.placing_errors([&] {
            const EffectSpec effect = read_effect(document);
            const Scene scene(effect, document.assets(), document.limits());
            into.preview = bake_preview({effect, scene, system}, kPreviewSize);
        });
    } catch (const Error& error) {
        // Verifying has its own word for an effect that shows nothing.
        const bool is_blank = error.diagnostics().front().code == codes::kNothingVisible.name;
        if (!has_errors(into.findings) && !is_blank) append(into.findings, error.diagnostics());
    }
}

// An asset that was found has become a ref to one of the document's. The others stay as they were written.
std::vector<AbsentUse> find_absent_uses(const DocumentState& document) {
    std::vector<AbsentUse> uses;
    const auto note = [&](const Json* name, const std::string& pointer) {
        if (name == nullptr || !name->is_string()) return;
        const std::optional<AssetRef> ref = ref_in_name(name->get_ref<const std::string&>());
        if (ref && !document.assets().contains(*ref)) uses.push_back({*ref, pointer});
    };
    for (const AssetSite& site : find_asset_sites(document.effect())) {
        const Json* hash = find_member(find_member(site.holder, site.sibling_key()), "hash");
        note(hash != nullptr ? hash : find_member(site.holder, site.key), site.pointer());
    }
    for_each_ref(document.effect(),
                 [&](const Json& ref, const std::string& pointer) { note(&ref.at("$ref"), pointer); });
    return uses;
}

// Returns nothing for a file that a search found and that is no effect.
std::optional<Inspection> inspect(const Input& input, const CommonOptions& common,
                                  const InspectOptions& options, ImageChecker& images) {
    Inspection result{input, {input.path.string(), {}, input.problems}};
    try {
        if (has_errors(input.problems)) return result;
        OpenedEffect opened = open_effect(input.path, common.open);
        result.is_open = true;
        note_opened(result.report, opened);
        result.saved_version = opened.document.saved().version;
        if (opened.document.saved().is_lempo_file)
            result.lempo_version = opened.document.saved().lempo_version;
        result.assets = survey_assets(state_of(opened.document), images);
        result.absent = find_absent_uses(state_of(opened.document));
        if (options.is_for_gallery) add_to_gallery(opened, options.system, images, result);
        if (options.runs)
            state_of(opened.document).placing_errors([&] {
                result.run = survey_run(state_of(opened.document), options.system);
            });
    } catch (const std::exception&) {
        if (!result.is_open && is_something_else(input)) return std::nullopt;
        append(result.report.diagnostics, diagnose_current_exception());
    }
    return result;
}

}  // namespace

std::vector<Inspection> inspect_all(const CommonOptions& common, const InspectOptions& options,
                                    Console& console) {
    const std::vector<Input> inputs = find_inputs(common.inputs, {});
    std::vector<std::optional<Inspection>> results(inputs.size());
    ImageChecker images;
    std::mutex mutex;
    std::size_t done = 0;
    Threads(common.jobs).for_each(inputs.size(), [&](std::size_t i) {
        results[i] = inspect(inputs[i], common, options, images);
        const std::lock_guard lock(mutex);
        console.progress("files", ++done, inputs.size());
    });
    std::vector<Inspection> effects;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (results[i]) effects.push_back(std::move(*results[i]));
        if (!results[i]) console.detail("passed over " + inputs[i].path.string() + ": not an effect");
    }
    if (effects.empty()) effects.push_back({{}, nothing_found(common, false)});
    return effects;
}

}  // namespace nebula::cli
