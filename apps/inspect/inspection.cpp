#include "apps/inspect/inspection.hpp"

#include <mutex>
#include <variant>

#include "apps/cli/batch.hpp"
#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

Review review_of(const OpenedEffect& opened, const SystemOptions& system, const ImageCache& images) {
    const Config& config = opened.config;
    const VerifyOptions verifying{.config = config, .seed = system.seed, .images = images};
    const PreviewOptions previewing{.system = system,
                                    .camera = placed_camera_of(config),
                                    .direction = config.direction,
                                    .fit = config.fit.value_or(kUsualFit)};
    return review(opened.document, {.verify = verifying, .preview = previewing});
}

// Screen sizes are optional, so an effect that cannot be drawn, or is too heavy to frame, goes without.
std::map<AssetRef, double> screen_sizes_of(const Effect& effect, const RunSurvey& run, const Viewing& viewing,
                                           std::int64_t seed) {
    constexpr std::uint64_t kMostParticles = 200'000;
    if (effect.document().assets().empty() || run.peak_particles > kMostParticles) return {};
    try {
        return survey_screen_sizes(effect, viewing, seed);
    } catch (const Error&) {
        return {};
    }
}

void survey_runs(const OpenedEffect& opened, const SurveyOptions& options, Inspection& result) {
    const Effect effect(opened.document, {.target = options.system.target});
    const RunSurvey& run = result.run.emplace(survey_run(effect, options));
    const Viewing viewing = viewing_of(opened.config);
    result.picture = viewing.size;
    result.screen_sizes = screen_sizes_of(effect, run, viewing, options.system.seed);
}

using InspectionResult = std::variant<Inspection, PassedOver, ProjectError>;

InspectionResult inspect(const Input& input, const CommonOptions& common, const InspectOptions& options,
                         const ImageCache& images) {
    Inspection result{input, {input.path.string(), {}, input.problems}};
    try {
        if (has_errors(input.problems)) return result;
        auto outcome = open_input(input, common.open);
        if (auto* reason = std::get_if<PassedOver>(&outcome)) return std::move(*reason);
        const auto& opened = std::get<OpenedEffect>(outcome);
        result.is_open = true;
        note_opened(result.report, opened);
        result.saved_version = opened.document.saved().version;
        if (opened.document.saved().is_lempo_file)
            result.lempo_version = opened.document.saved().lempo_version;
        result.assets = survey_assets(opened.document, images);
        result.absent = find_absent_uses(opened.document);
        result.credits = opened.document.credits();
        const SystemOptions system = system_for(opened.config, options.survey.system);
        result.target = system.target;
        if (options.is_for_gallery) result.review = review_of(opened, system, images);
        if (options.runs) survey_runs(opened, {system, options.survey.most_steps}, result);
    } catch (const ProjectError& error) {
        if (!has_one_input(common)) return error;
        append(result.report.diagnostics, error.diagnostics());
    } catch (const std::exception&) {
        append(result.report.diagnostics, diagnose_current_exception());
    }
    return result;
}

}  // namespace

SystemOptions system_for(const Config& config, SystemOptions usual) {
    usual.target = target_of(config);
    usual.look = config.look.value_or(usual.look);
    return usual;
}

std::vector<Inspection> inspect_all(const CommonOptions& common, const InspectOptions& options,
                                    Console& console) {
    const std::vector<Input> inputs = plan_inputs(common);
    std::vector<InspectionResult> results(inputs.size());
    const ImageCache images;
    std::mutex mutex;
    std::size_t done = 0;
    Threads(common.jobs).for_each(inputs.size(), [&](std::size_t i) {
        results[i] = inspect(inputs[i], common, options, images);
        const std::lock_guard lock(mutex);
        console.progress("files", ++done, inputs.size());
    });
    std::vector<Inspection> effects;
    ProjectFaults faults;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (auto* effect = std::get_if<Inspection>(&results[i])) {
            effects.push_back(std::move(*effect));
        } else if (const auto* error = std::get_if<ProjectError>(&results[i])) {
            if (auto report = faults.first_report_of(*error, inputs[i].path))
                effects.push_back({{report->path, std::filesystem::path(report->path).filename()}, *report});
        } else {
            console.show_passed_over(inputs[i].path.string(), std::get<PassedOver>(results[i]));
        }
    }
    if (effects.empty()) effects.push_back({{}, nothing_found(common, false)});
    return effects;
}

}  // namespace nebula::cli
