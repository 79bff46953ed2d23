#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "apps/cli/bake_flags.hpp"
#include "apps/cli/baked.hpp"
#include "apps/cli/batch.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/plan.hpp"
#include "apps/cli/report.hpp"
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"
#include "apps/step/backend.hpp"
#include "apps/step/findings.hpp"
#include "apps/step/run.hpp"
#include "apps/step/several.hpp"
#include "apps/step/summary.hpp"
#include "apps/step/variants.hpp"

using namespace nebula;
using namespace nebula::cli;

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

// Refuses an output that something else needs.
using OutputCheck = std::function<void(const std::filesystem::path&)>;

struct Runner {
    const CommandLine& command;
    ProgressObserver progress;
    OutputCheck check_output;

    void run(const Input& input, const OpenedEffect& opened, StepOptions options, OutputFiles& files,
             FileReport& report) const {
        apply_config(command, opened.config, options);
        const std::vector<VariantRun> runs = plan_variants(opened, options);
        check_outputs(input, opened.document, runs);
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

    Results run_variant(const VariantRun& run, OutputFiles& files) const {
        try {
            return run_effect(run.effect, run.options, progress, files);
        } catch (const Error& error) {
            throw Error(blaming(run.variant, error));
        }
    }

    void check_outputs(const Input& input, const Document& document, std::span<const VariantRun> runs) const {
        for (const VariantRun& each : runs) {
            check_outputs_differ(each.options);
            for (const std::filesystem::path& output : each.options.outputs()) {
                check_not_an_input(input, document, output);
                check_output(output);
            }
        }
    }
};

// Planning knows only each effect's first output, and a variant's may be that of another effect or variant.
class ClaimedOutputs {
public:
    void claim(const std::filesystem::path& output) {
        if (!identities_.insert(identity_of(output)).second) {
            fail(codes::kOutputConflict, "two effects or variants would be written to " + output.string(),
                 "rename one");
        }
        paths_.push_back(output);
    }

    const std::vector<std::filesystem::path>& paths() const { return paths_; }

private:
    std::set<std::filesystem::path> identities_;
    std::vector<std::filesystem::path> paths_;
};

void note_build(const StepOptions& options, Console& console) {
    if (options.visits_steps() && platform::this_build() == platform::Build::webassembly)
        console.note("note: this is WebAssembly's digest; the native tools can round a last bit otherwise");
}

ExitCode step_one(const CommandLine& command, const CommonOptions& common, const StepOptions& options) {
    check_outputs_differ(options);
    const Input input = the_one_input(common);
    Console console(common);
    const auto progress = [&](std::size_t done, std::size_t total) {
        console.progress("frames", done, total);
    };
    const std::vector<std::filesystem::path> outputs = options.outputs();
    if (std::find(outputs.begin(), outputs.end(), "-") != outputs.end()) console.reserve_stdout();
    Depfile depfile(common.depfile, outputs);

    FileReport report{input.path.string(), {}, input.problems};
    ClaimedOutputs claimed;
    const Runner runner{command, progress, [&](const auto& output) { claimed.claim(output); }};
    try {
        const OpenedEffect opened = open_effect(input.path, common.open);
        note_opened(report, opened);
        OutputFiles files;
        runner.run(input, opened, options, files, report);
    } catch (const std::exception&) {
        append(report.diagnostics, diagnose_current_exception());
    }
    depfile.add(claimed.paths().empty() ? outputs : claimed.paths(), report.sources, report.diagnostics);
    if (const auto written = finish_depfile(depfile, {&report, 1}))
        append(report.diagnostics, written->diagnostics);
    if (common.json) {
        console.print_json(to_json({&report, 1}));
    } else {
        for (const Diagnostic& diagnostic : report.diagnostics) console.show(report.path, diagnostic);
        for (const std::string& line : report.details) console.result(line);
        if (!report.details.empty()) note_build(options, console);
    }
    return exit_code_for(report.diagnostics);
}

ExitCode step_several(const CommandLine& command, const CommonOptions& common, const StepOptions& options) {
    Batch batch{"ran", rule_for_several(options)};
    batch.keeps_order = true;
    batch.afterwards = [&](const std::vector<std::filesystem::path>&, Console& console) {
        if (!common.json) note_build(options, console);
        return std::vector<FileReport>();
    };
    SourceFiles sources;
    if (batch.output)
        preview_inputs(common, std::nullopt,
                       [&](const Input&, const OpenedEffect& effect) { sources.add(effect.sources); });
    ClaimedOutputs claimed;
    const Runner runner{command, nullptr, [&](const auto& output) {
                            sources.check_not_among(output);
                            claimed.claim(output);
                        }};
    return run_batch(common, batch,
                     [&](const Job& job, OpenedEffect& effect, OutputFiles& files, FileReport& report) {
                         runner.run(job.input, effect, options_for(job.input, options), files, report);
                         for (std::string& line : report.details) line.insert(0, "  ");
                         report.details.insert(report.details.begin(), report.path + ":");
                     });
}

ExitCode step(const CommandLine& command, CommonOptions common, StepOptions options) {
    common.open.document.missing_asset = options.draws() ? Severity::error : Severity::warning;
    options.system.limits = common.open.document.limits;
    options.system.threads = common.jobs;
    if (has_one_input(common) && !names_folder_for_file(options)) return step_one(command, common, options);
    return step_several(command, common, options);
}

}  // namespace

int nebula::cli::step_main(int argc, char** argv) {
    CommandLine command(
        {"nebula-step", "Runs and draws an effect as three-nebula does, with no browser and no GPU.",
         "  nebula-step fire.json                        a summary, with the digest at step 60\n"
         "  nebula-step fire.json --at 30,60 --dump -    every particle, as JSON lines\n"
         "  nebula-step fire.json --at 30,60 --png out   snapshots\n"
         "  nebula-step fire.json --sheet fire.png       a flipbook, framed and timed for you\n"
         "  nebula-step sparks.json --backend auto       large module emitters on a GPU, if there is one\n"
         "  nebula-step fire.json --anim fire.webp --loop\n"
         "  nebula-step fire.json --sheet fire.png --wav fire.wav\n"
         "  nebula-step effects/ --sheet out/ --fit 99 --size auto"});
    StepOptions options;
    declare_options(command, options);
    command.offer_depfile();
    const int status = command.run(argc, argv, [&](const CommonOptions& common) {
        settle_options(command, options);
        return step(command, common, options);
    });
    // A failed device cannot be waited for, and its driver's threads may crash on what exit() destroys.
    if (options.backend != gpu::Backend::cpu && status != 0) {
        std::fflush(nullptr);
        std::_Exit(status);
    }
    return status;
}
