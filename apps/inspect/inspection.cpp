#include "apps/inspect/inspection.hpp"

#include <mutex>

#include "apps/cli/batch.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

Review review_of(const OpenedEffect& opened, const SystemOptions& system, const ImageCache& images) {
    const VerifyOptions verifying{.config = opened.config, .seed = system.seed, .images = images};
    return review(opened.document, {.verify = verifying, .preview = {.system = system}});
}

// Returns nothing for a file that a search found and that is no effect.
std::optional<Inspection> inspect(const Input& input, const CommonOptions& common,
                                  const InspectOptions& options, const ImageCache& images) {
    Inspection result{input, {input.path.string(), {}, input.problems}};
    try {
        if (has_errors(input.problems)) return result;
        const OpenedEffect opened = open_effect(input.path, common.open);
        result.is_open = true;
        note_opened(result.report, opened);
        result.saved_version = opened.document.saved().version;
        if (opened.document.saved().is_lempo_file)
            result.lempo_version = opened.document.saved().lempo_version;
        result.assets = survey_assets(opened.document, images);
        result.absent = find_absent_uses(opened.document);
        if (options.is_for_gallery) result.review = review_of(opened, options.survey.system, images);
        if (options.runs) result.run = survey_run(Effect(opened.document), options.survey);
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
    const ImageCache images;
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
