#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "apps/cli/batch.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/plan.hpp"
#include "apps/cli/report.hpp"
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"
#include "apps/step/runner.hpp"
#include "apps/step/several.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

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
    Runner runner(command, progress);
    try {
        const OpenedEffect opened = open_effect(input.path, common.open);
        note_opened(report, opened);
        OutputFiles files;
        runner.run(input, opened, options, files, report);
    } catch (const std::exception&) {
        append(report.diagnostics, diagnose_current_exception());
    }
    depfile.add(runner.outputs().empty() ? outputs : runner.outputs(), report.sources, report.diagnostics);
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
    // An output must not replace a file that a later effect is read from, so every effect is opened once
    // beforehand. Batch::prepare would save that, but would hold all of them in memory together.
    SourceFiles sources;
    if (batch.output)
        preview_inputs(common, std::nullopt,
                       [&](const Input&, const OpenedEffect& effect) { sources.add(effect.sources); });
    Runner runner(command, nullptr, std::move(sources));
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
    if (options.draws()) Threads::expect_work(common.jobs);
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
