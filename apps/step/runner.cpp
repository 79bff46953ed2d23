#include "apps/step/runner.hpp"

#include <nlohmann/json.hpp>

#include "apps/cli/bake_flags.hpp"
#include "apps/cli/baked.hpp"
#include "apps/step/backend.hpp"
#include "apps/step/findings.hpp"
#include "apps/step/summary.hpp"

namespace nebula::cli {
namespace {

void apply_config(const CommandLine& command, const Config& config, StepOptions& options) {
    options.system.target = target_of(config);
    if (options.draws()) apply_bake_config(command, config, options.system, options.picture, options.span);
}

std::vector<std::string> describe_results(const Results& results, const StepOptions& options) {
    std::vector<std::string> all;
    const auto add = [&](const std::vector<std::string>& lines) {
        all.insert(all.end(), lines.begin(), lines.end());
    };
    if (results.backend) add({describe(*results.backend)});
    const bool is_portable = !results.backend || !results.backend->adapter;
    if (results.summary) add(describe(*results.summary, options.system, is_portable));
    if (results.snapshots) add(describe(*results.snapshots, {*options.snapshots}));
    if (results.flipbook) add(describe(*results.flipbook, options.flipbook.all()));
    if (results.flipbook && results.flipbook->span->is_endless && !options.span.loop)
        add({"the effect is endless: --loop would make its last frame run into its first"});
    return all;
}

void add_fields(const Results& results, const SystemOptions& system, Json& file) {
    if (results.backend) file["backend"] = to_json(*results.backend);
    if (results.summary) add_to_report(*results.summary, system, file);
    if (results.snapshots) file["snapshots"] = to_json(*results.snapshots);
    if (results.flipbook) file["flipbook"] = to_json(*results.flipbook);
}

}  // namespace

void Runner::run(const Input& input, const OpenedEffect& opened, StepOptions options, OutputFiles& files,
                 FileReport& report) {
    apply_config(command_, opened.config, options);
    const std::vector<VariantRun> runs = plan_variants(opened, options);
    for (const VariantRun& each : runs) claim_outputs(input, opened.document, each.options);
    VariantFindings findings(report.diagnostics);
    std::vector<std::string> details;
    Json variants = Json::array();
    for (const VariantRun& each : runs) {
        const Results results = run_variant(each, files);
        const auto& [variant, effect, own] = each;
        findings.add(variant, results.warnings);
        if (!variant.name.empty()) details.push_back("variant " + variant.name + ":");
        for (std::string& line : describe_results(results, own)) details.push_back(std::move(line));
        variants.push_back({{"variant", variant.name}});
        add_fields(results, own.system, variants.back());
    }
    if (const auto note = options.draws() ? note_findings(opened, report.diagnostics) : std::nullopt)
        report.diagnostics.push_back(*note);
    files.commit();
    report.details = std::move(details);
    report.add_fields = [variants](Json& file) {
        file.update(variants.front());
        file.erase("variant");
        if (variants.size() > 1) file["variants"] = variants;
    };
}

Results Runner::run_variant(const VariantRun& run, OutputFiles& files) const {
    try {
        return run_effect(run.effect, run.options, progress_, files);
    } catch (const Error& error) {
        throw Error(blaming(run.variant, error));
    }
}

// Planning knows only each effect's first output, and a variant's may be that of another effect or variant.
void Runner::claim_outputs(const Input& input, const Document& document, const StepOptions& options) {
    check_outputs_differ(options);
    for (const std::filesystem::path& output : options.outputs()) {
        check_not_an_input(input, document, output);
        sources_.check_not_among(output);
        if (!identities_.insert(identity_of(output)).second) {
            fail(codes::kOutputConflict, "two effects or variants would be written to " + output.string(),
                 "rename one");
        }
        outputs_.push_back(output);
    }
}

}  // namespace nebula::cli
