#include <nlohmann/json.hpp>

#include "apps/cli/console.hpp"
#include "apps/cli/plan.hpp"
#include "apps/cli/report.hpp"
#include "apps/step/run.hpp"
#include "libnebula/core/output_files.hpp"
#include "libnebula/effect/read_effect.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

Summary step_effect(const Input& input, const CommonOptions& common, const StepOptions& options,
                    FileReport& report) {
    const OpenedEffect opened = open_effect(input.path, common.open);
    note_opened(report, opened);
    const Document& document = opened.document;
    OutputFiles files;
    std::function<void(std::string_view)> dump;
    if (options.dump) {
        check_not_an_input(input, document, *options.dump);
        dump = files.open(*options.dump);
    }
    Summary summary{};
    Diagnostics found;
    document.placing_errors([&] {
        const Effect effect = read_effect(document.effect());
        found = effect.warnings;
        summary = run_steps(
            effect, options,
            [&](const Simulation& simulation) {
                if (dump) write_dump_line(simulation, dump);
            },
            found);
    });
    append(report.diagnostics, document.placed(found));
    files.commit();
    return summary;
}

ExitCode step(CommonOptions common, StepOptions options) {
    const Input input = the_one_input(common);
    common.open.document.missing_asset = Severity::warning;
    options.system.limits = common.open.document.limits;
    options.system.threads = common.jobs;
    Console console(common);
    if (options.dump == "-") console.reserve_stdout();

    FileReport report{input.path.string(), {}, input.problems};
    std::optional<Summary> summary;
    try {
        summary = step_effect(input, common, options, report);
    } catch (const std::exception&) {
        append(report.diagnostics, diagnose_current_exception());
    }
    if (common.json) {
        Json json = to_json({&report, 1});
        if (summary) add_to_report(*summary, json["files"][0]);
        console.print_json(json);
    } else {
        for (const Diagnostic& diagnostic : report.diagnostics) console.show(report.path, diagnostic);
        for (const std::string& line : summary ? describe(*summary) : std::vector<std::string>())
            console.result(line);
    }
    return exit_code_for(report.diagnostics);
}

}  // namespace

int main(int argc, char** argv) {
    CommandLine command(
        {"nebula-step", "Runs an effect with no browser, giving the particles that three-nebula gives.",
         "  nebula-step fire.json                              a summary, with the digest at step 60\n"
         "  nebula-step fire.nebula --seed 7 --at 30,60 --dump -   every particle, as JSON lines",
         "An effect (JSON, a JS or TS data module, a bundle), or - for stdin"});
    StepOptions options;
    declare_options(command, options);
    return command.run(argc, argv, [&](const CommonOptions& common) { return step(common, options); });
}
