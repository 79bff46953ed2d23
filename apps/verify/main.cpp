#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

#include <nebula/optimize.hpp>
#include <nebula/verify.hpp>
#include "apps/cli/batch.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/formats.hpp"
#include "apps/cli/tools.hpp"
#include "apps/verify/baseline_gate.hpp"
#include "apps/verify/goldens.hpp"
#include "apps/verify/markdown.hpp"
#include "apps/verify/proofs.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

namespace fs = std::filesystem;

enum class Format { text, json, junit, github, markdown };

struct Flags {
    bool strict = false;
    bool no_step = false;
    std::int64_t seed = 1;
    Format format = Format::text;
    std::optional<std::string> base;
    std::vector<std::string> ignored;
    BaselineFlags baseline;
    GoldenFlags goldens;
    std::optional<fs::path> proofs;
};

void declare_flags(CommandLine& command, Flags& flags) {
    command.flag("--strict", flags.strict, "Treat warnings as errors");
    command.list("--ignore", "CODE", "Do not report this code; may be repeated",
                 [&](const std::string& code) { check_code_name(flags.ignored.emplace_back(code)); });
    command.offer_target();
    command.flag("--no-step", flags.no_step, "Only read each effect; do not run it");
    command.option("--seed", "N", "The seed of the run, and of new goldens (1)",
                   [&](const std::string& text) { flags.seed = parse_seed(text); });
    command.option("--proof", "OUT",
                   "Check what nebula-optimize has made of each effect, by its <stem>.proof.json",
                   [&](const std::string& text) { flags.proofs = find_proof(parse_path(text)); });
    command.group("Reports");
    command.option("--format", "text|json|junit|github|markdown", "All but text go to stdout (text)",
                   [&](const std::string& text) {
                       flags.format = parse_named<Format>(text, {{"text", Format::text},
                                                                 {"json", Format::json},
                                                                 {"junit", Format::junit},
                                                                 {"github", Format::github},
                                                                 {"markdown", Format::markdown}});
                   });
    command.option("--base", "GIT_REF", "Also tell how the effects have changed since this commit",
                   [&](const std::string& text) { flags.base = text; });
    declare_baseline_flags(command, flags.baseline);
    declare_golden_flags(command, flags.goldens);
}

VerifyOptions options_for(const OpenedEffect& effect, const Flags& flags, const ImageCache& images) {
    return {.config = effect.config, .seed = flags.seed, .runs = !flags.no_step, .images = images};
}

void check_flags(const CommandLine& command, const CommonOptions& common, const Flags& flags) {
    check_golden_flags(command, common, flags.goldens);
    check_baseline_flags(common, flags.baseline);
    if (flags.no_step && flags.goldens.folder)
        fail_usage("--golden runs each effect, so it cannot take --no-step");
    if (flags.proofs && (flags.goldens.folder || flags.no_step))
        fail_usage("--proof cannot take --golden or --no-step; use a run of its own");
    if (flags.proofs == "-") fail_usage("--proof names a file or a folder, so it cannot be -");
    if (common.json && command.was_given("--format") && flags.format != Format::json)
        fail_usage("give --json or --format, not both");
    if (flags.base && (flags.format == Format::junit || flags.format == Format::github))
        fail_usage("--base needs the format text, json or markdown");
    if (flags.base && std::count(common.inputs.begin(), common.inputs.end(), "-") > 0)
        fail_usage("--base needs named inputs, not -");
}

void set_format(cli::Batch& batch, Format format, const std::optional<ProjectChanges>& changes) {
    if (format == Format::junit) batch.format = to_junit;
    if (format == Format::github) batch.format = to_github;
    if (format == Format::markdown)
        batch.format = [&](std::span<const FileReport> reports) { return to_markdown(reports, changes); };
    if (changes) batch.extend_json = [&](Json& report) { set_member(report, "base", to_json(*changes)); };
}

// Only a search of whole folders tells that a golden has no effect.
bool looks_for_orphans(const CommonOptions& common, const Flags& flags) {
    const bool is_muted =
        std::count(flags.ignored.begin(), flags.ignored.end(), codes::kGoldenOrphan.name) > 0;
    return flags.goldens.folder && !is_muted &&
           std::all_of(common.inputs.begin(), common.inputs.end(), is_folder_to_search);
}

cli::Batch plan_batch(const CommonOptions& common, const Flags& flags, BaselineGate* baseline) {
    cli::Batch batch{.verb = "verified", .strict = flags.strict, .only_checks = true};
    if (flags.goldens.folder) batch.output = {flags.goldens.folder, std::string(kGoldenSuffix)};
    if (flags.proofs) batch.output = {flags.proofs, std::string(kProofSuffix), true};
    batch.reads_output = batch.output && !flags.goldens.updates;
    if (baseline != nullptr) batch.review = [baseline](FileReport& report) { baseline->review(report); };
    batch.afterwards = [&, baseline](const std::vector<fs::path>& goldens, Console&) {
        std::vector<FileReport> reports;
        if (looks_for_orphans(common, flags)) reports = find_orphans(*flags.goldens.folder, goldens, common);
        if (auto report = baseline != nullptr ? baseline->finish() : std::nullopt)
            reports.push_back(std::move(*report));
        return reports;
    };
    return batch;
}

void print_closing_lines(const CommonOptions& common, Format format, const BaselineGate* baseline,
                         const std::optional<ProjectChanges>& changes) {
    Console console(common);
    if (format != Format::text && !common.json) console.reserve_stdout();
    if (baseline != nullptr && !baseline->summary().empty()) console.result(baseline->summary());
    if (!changes || format != Format::text) return;
    for (const std::string& line : describe(*changes)) console.result(line);
}

ExitCode verify_all(CommonOptions common, const Flags& flags) {
    common.json |= flags.format == Format::json;
    common.open.document.missing_asset = Severity::warning;
    for (const std::string& code : flags.ignored) common.open.overrides.grades[code] = std::nullopt;
    std::unique_ptr<BaselineGate> baseline;
    if (flags.baseline.file) {
        const bool is_full_check = !flags.no_step && flags.ignored.empty();
        baseline = std::make_unique<BaselineGate>(*flags.baseline.file, flags.baseline.updates, is_full_check,
                                                  common.open.document.limits);
    }
    std::optional<ProjectChanges> changes;
    if (flags.base) changes = compare_with_commit(common, *flags.base, flags.seed);

    cli::Batch batch = plan_batch(common, flags, baseline.get());
    set_format(batch, flags.format, changes);
    const ImageCache images;
    const ExitCode outcome =
        run_batch(common, batch, [&](OpenedEffect& effect, const fs::path& record, OutputFiles& files) {
            const VerifyOptions options = options_for(effect, flags, images);
            if (flags.proofs) return verify_with_proof(effect, record, options, common.open);
            if (!flags.goldens.folder) return verify(effect.document, options);
            Diagnostics found = verify_with_golden(effect, record, flags.goldens, options, files);
            if (has_one_input(common)) point_to_namesake(found, record, *flags.goldens.folder);
            return found;
        });
    print_closing_lines(common, flags.format, baseline.get(), changes);
    return outcome;
}

}  // namespace

int nebula::cli::verify_main(int argc, char** argv) {
    CommandLine command(
        {"nebula-verify", "Reads and runs each effect, and reports what will go wrong in the browser.",
         "  nebula-verify fire.json\n"
         "  nebula-verify effects/ --golden goldens/ --update     records how each moves and looks\n"
         "  nebula-verify effects/ --golden goldens/ --strict --format github\n"
         "  nebula-verify . --baseline baseline.json --update-baseline     accepts today's findings\n"
         "  nebula-verify . --baseline baseline.json --strict --format markdown --base origin/main\n"
         "  nebula-verify effects/ --proof out/     checks the output of nebula-optimize\n"
         "Budgets, asset roots, the target and muted codes come from the nearest nebula.config.json."});
    Flags flags;
    declare_flags(command, flags);
    command.offer_depfile();
    return command.run(argc, argv, [&](const CommonOptions& common) {
        check_flags(command, common, flags);
        return verify_all(common, flags);
    });
}
