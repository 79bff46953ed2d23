#include <algorithm>
#include <set>

#include <nebula/verify.hpp>
#include "apps/cli/batch.hpp"
#include "apps/cli/formats.hpp"
#include "apps/verify/golden_folder.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

namespace fs = std::filesystem;

enum class Format { text, json, junit, github };

struct Flags {
    bool strict = false;
    bool no_step = false;
    std::int64_t seed = 1;
    Format format = Format::text;
    std::optional<std::string> target;
    std::vector<std::string> ignored;
    std::optional<fs::path> golden_folder;
    std::optional<fs::path> failures;
    bool updates = false;
    int tolerance = GoldenOptions().tolerance;
};

void declare_flags(CommandLine& command, Flags& flags) {
    command.flag("--strict", flags.strict, "Treat warnings as errors");
    command.list("--ignore", "CODE", "Do not report this code; may be repeated",
                 [&](const std::string& code) { check_code_name(flags.ignored.emplace_back(code)); });
    command.option("--target", "VERSION",
                   "Also report what this release of three-nebula would reject or ignore",
                   [&](const std::string& text) { check_release_name(flags.target.emplace(text)); });
    command.flag("--no-step", flags.no_step, "Only read each effect; do not run it");
    command.option("--seed", "N", "The seed of the run, and of new goldens (1)",
                   [&](const std::string& text) { flags.seed = parse_seed(text); });
    command.option("--format", "text|json|junit|github",
                   "The report's form; all but text go to stdout (text)", [&](const std::string& text) {
                       flags.format = parse_named<Format>(text, {{"text", Format::text},
                                                                 {"json", Format::json},
                                                                 {"junit", Format::junit},
                                                                 {"github", Format::github}});
                   });
    command.group("Goldens");
    command.option("--golden", "DIR", "Compare each effect's particles and pictures with those recorded here",
                   [&](const std::string& text) { flags.golden_folder = parse_path(text) / ""; });
    command.flag("--update", flags.updates, "Record the goldens instead");
    command.option(
        "--tolerance", "LEVELS", "How far a pixel's channel may be off, out of 255 (2)",
        [&](const std::string& text) { flags.tolerance = static_cast<int>(parse_count(text, 0, 255)); });
    command.option("--failures", "DIR", "Where a mismatch leaves its pictures (failures/ among the goldens)",
                   [&](const std::string& text) { flags.failures = parse_path(text); });
}

VerifyOptions options_for(const OpenedEffect& effect, const Flags& flags, const ImageCache& images) {
    VerifyOptions options{
        .config = effect.config, .seed = flags.seed, .runs = !flags.no_step, .images = images};
    if (flags.target) options.config.target = flags.target;
    for (const std::string& code : flags.ignored) options.config.grades[code] = std::nullopt;
    return options;
}

// It mirrors the folders of the goldens.
fs::path failures_folder(const fs::path& golden_file, const Flags& flags) {
    const fs::path below = golden_file.parent_path().lexically_relative(*flags.golden_folder);
    return (flags.failures.value_or(*flags.golden_folder / "failures") / below).lexically_normal();
}

Diagnostics verify_with_golden(OpenedEffect& effect, const fs::path& golden_file, const Flags& flags,
                               const VerifyOptions& verifying, OutputFiles& files) {
    const Limits& limits = effect.document.limits();
    const GoldenOptions options{
        .verify = verifying, .name = golden_name(golden_file), .tolerance = flags.tolerance};
    GoldenFolder goldens = GoldenFolder::around(golden_file, limits, files);
    if (flags.updates) return record_golden(effect.document, goldens, options);
    GoldenFolder failures(failures_folder(golden_file, flags), limits, files);
    Diagnostics found = compare_golden(effect.document, goldens, failures, options);
    if (!has_errors(found))
        effect.sources.insert(effect.sources.end(), goldens.files_read().begin(), goldens.files_read().end());
    return found;
}

// An effect that is deleted, or wrecked past recognition, must not drop out of the gate in silence.
std::vector<FileReport> find_orphans(const fs::path& folder, const std::vector<fs::path>& expected) {
    std::set<fs::path> orphans = entries_below(folder);
    for (const fs::path& golden : expected) orphans.erase(golden);
    std::vector<FileReport> reports;
    for (const fs::path& file : orphans) {
        if (!file.string().ends_with(kGoldenSuffix)) continue;
        reports.push_back({file.string(),
                           {},
                           {diagnose(codes::kGoldenOrphan, "no effect was found for this golden",
                                     "restore the effect, or delete its golden")}});
    }
    return reports;
}

ExitCode verify_all(const CommandLine& command, CommonOptions common, const Flags& flags) {
    for (const char* flag : {"--update", "--tolerance", "--failures"}) {
        if (command.was_given(flag) && !flags.golden_folder)
            fail_usage(std::string(flag) + " needs --golden");
    }
    if (flags.golden_folder && std::count(common.inputs.begin(), common.inputs.end(), "-") > 0)
        fail_usage("--golden needs named inputs, not -");
    if (flags.no_step && flags.golden_folder)
        fail_usage("--golden runs each effect, so it cannot take --no-step");
    if (common.json && command.was_given("--format") && flags.format != Format::json)
        fail_usage("give --json or --format, not both");
    common.json |= flags.format == Format::json;
    common.open.document.missing_asset = Severity::warning;

    cli::Batch batch{.verb = "verified", .strict = flags.strict, .only_checks = true};
    if (flags.golden_folder) batch.output = {flags.golden_folder, std::string(kGoldenSuffix)};
    batch.reads_output = flags.golden_folder && !flags.updates;
    if (flags.format == Format::junit) batch.format = to_junit;
    if (flags.format == Format::github) batch.format = to_github;
    const bool ignores_orphans =
        std::count(flags.ignored.begin(), flags.ignored.end(), codes::kGoldenOrphan.name) > 0;
    if (flags.golden_folder && !ignores_orphans &&
        std::all_of(common.inputs.begin(), common.inputs.end(), is_folder_to_search)) {
        batch.afterwards = [&](const std::vector<fs::path>& goldens) {
            return find_orphans(*flags.golden_folder, goldens);
        };
    }
    const ImageCache images;
    return run_batch(common, batch,
                     [&](OpenedEffect& effect, const fs::path& golden_file, OutputFiles& files) {
                         const VerifyOptions options = options_for(effect, flags, images);
                         if (!flags.golden_folder) return verify(effect.document, options);
                         return verify_with_golden(effect, golden_file, flags, options, files);
                     });
}

}  // namespace

int main(int argc, char** argv) {
    CommandLine command(
        {"nebula-verify", "Reads and runs each effect, and reports what will go wrong in the browser.",
         "  nebula-verify fire.json\n"
         "  nebula-verify effects/ --golden goldens/ --update     records how each moves and looks\n"
         "  nebula-verify effects/ --golden goldens/ --strict --format github\n"
         "Budgets, asset roots, the target and muted codes come from the nearest nebula.config.json."});
    Flags flags;
    declare_flags(command, flags);
    command.offer_depfile();
    return command.run(argc, argv,
                       [&](const CommonOptions& common) { return verify_all(command, common, flags); });
}
