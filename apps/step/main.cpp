#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "apps/cli/console.hpp"
#include "apps/cli/plan.hpp"
#include "apps/cli/report.hpp"
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"
#include "apps/step/backend.hpp"
#include "apps/step/baked.hpp"
#include "apps/step/findings.hpp"
#include "apps/step/run.hpp"
#include "apps/step/settings.hpp"
#include "apps/step/summary.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

Results run_input(const CommandLine& command, const Input& input, const CommonOptions& common,
                  StepOptions options, const ProgressObserver& progress, FileReport& report) {
    const OpenedEffect opened = open_effect(input.path, common.open);
    apply_config(command, opened.config, options);
    note_opened(report, opened);
    for (const std::filesystem::path& output : options.outputs())
        check_not_an_input(input, opened.document, output);
    OutputFiles files;
    Results results = run_effect(opened.document, options, progress, files);
    append(report.diagnostics, results.warnings);
    if (const auto note = options.draws() ? note_findings(opened, report.diagnostics) : std::nullopt)
        report.diagnostics.push_back(*note);
    files.commit();
    return results;
}

void print_json(const FileReport& report, const Results& results, const StepOptions& options,
                Console& console) {
    Json json = to_json({&report, 1});
    Json& file = json["files"][0];
    if (results.backend) file["backend"] = to_json(*results.backend);
    if (results.summary) add_to_report(*results.summary, options.system, file);
    if (results.snapshots) file["snapshots"] = to_json(*results.snapshots);
    if (results.flipbook) file["flipbook"] = to_json(*results.flipbook);
    console.print_json(json);
}

void print_text(const FileReport& report, const Results& results, const StepOptions& options,
                Console& console) {
    for (const Diagnostic& diagnostic : report.diagnostics) console.show(report.path, diagnostic);
    const auto print = [&](const std::vector<std::string>& lines) {
        for (const std::string& line : lines) console.result(line);
    };
    if (results.backend) console.result(describe(*results.backend));
    const bool is_portable = !results.backend || !results.backend->adapter;
    if (results.summary) print(describe(*results.summary, options.system, is_portable));
    if (results.summary && platform::this_build() == platform::Build::webassembly)
        console.note("note: this is WebAssembly's digest; the native tools can round a last bit otherwise");
    if (results.snapshots) print(describe(*results.snapshots, {*options.snapshots}));
    if (results.flipbook) print(describe(*results.flipbook, options.flipbook.all()));
}

ExitCode step(const CommandLine& command, CommonOptions common, StepOptions options) {
    const Input input = the_one_input(common);
    common.open.document.missing_asset = options.draws() ? Severity::error : Severity::warning;
    options.system.limits = common.open.document.limits;
    options.system.threads = common.jobs;
    Console console(common);
    const auto progress = [&](std::size_t done, std::size_t total) {
        console.progress("frames", done, total);
    };
    const std::vector<std::filesystem::path> outputs = options.outputs();
    if (std::find(outputs.begin(), outputs.end(), "-") != outputs.end()) console.reserve_stdout();
    Depfile depfile(common.depfile, outputs);

    FileReport report{input.path.string(), {}, input.problems};
    Results results;
    try {
        results = run_input(command, input, common, options, progress, report);
    } catch (const std::exception&) {
        append(report.diagnostics, diagnose_current_exception());
    }
    depfile.add(outputs, report.sources, report.diagnostics);
    if (const auto written = finish_depfile(depfile, {&report, 1}))
        append(report.diagnostics, written->diagnostics);
    if (common.json) {
        print_json(report, results, options, console);
    } else {
        print_text(report, results, options, console);
    }
    return exit_code_for(report.diagnostics);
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
         "  nebula-step fire.json --sheet fire.png --wav fire.wav",
         "An effect (JSON, a JS or TS data module, a bundle), or - for stdin", false});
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
