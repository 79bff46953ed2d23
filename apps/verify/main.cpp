#include <set>

#include "apps/cli/batch.hpp"
#include "apps/cli/formats.hpp"
#include "libnebula/check/verify.hpp"
#include "libnebula/core/text.hpp"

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
    GoldenOptions golden;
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
    command.option(
        "--format", "text|json|junit|github", "The report's form; all but text go to stdout (text)",
        [&](const std::string& text) {
            flags.format = static_cast<Format>(parse_choice(text, {"text", "json", "junit", "github"}));
        });
    command.group("Goldens");
    command.option("--golden", "DIR", "Compare each effect's particles and pictures with those recorded here",
                   [&](const std::string& text) { flags.golden_folder = parse_path(text) / ""; });
    command.flag("--update", flags.golden.updates, "Record the goldens instead");
    command.option("--tolerance", "LEVELS", "How far a pixel's channel may be off, out of 255 (2)",
                   [&](const std::string& text) {
                       flags.golden.tolerance = static_cast<int>(parse_count(text, 0, 255));
                   });
    command.option("--failures", "DIR", "Where a mismatch leaves its pictures (failures/ among the goldens)",
                   [&](const std::string& text) { flags.failures = parse_path(text); });
}

Diagnostics verify_one(OpenedEffect& effect, const fs::path& golden_file, const Flags& flags,
                       ImageChecker& images, OutputFiles& files) {
    VerifyOptions options{effect.config, flags.seed, !flags.no_step, effect.bundle.has_value()};
    if (flags.target) options.config.target = flags.target;
    if (flags.golden_folder) {
        const fs::path below = golden_file.parent_path().lexically_relative(*flags.golden_folder);
        options.golden = flags.golden;
        options.golden->file = golden_file;
        options.golden->failures =
            (flags.failures.value_or(*flags.golden_folder / "failures") / below).lexically_normal();
    }
    for (const std::string& code : flags.ignored) options.config.grades[code] = std::nullopt;
    return verify(state_of(effect.document), options, images, files);
}

// An effect that is deleted, or wrecked past recognition, must not drop out of the gate in silence.
std::vector<FileReport> find_orphans(const fs::path& folder, const std::vector<fs::path>& expected) {
    std::error_code error;
    std::set<fs::path> orphans(fs::recursive_directory_iterator(folder, error), {});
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
    batch.reads_output = flags.golden_folder && !flags.golden.updates;
    if (flags.format >= Format::junit) batch.format = flags.format == Format::junit ? to_junit : to_github;
    const bool ignores_orphans =
        std::count(flags.ignored.begin(), flags.ignored.end(), codes::kGoldenOrphan.name) > 0;
    if (flags.golden_folder && !ignores_orphans &&
        std::all_of(common.inputs.begin(), common.inputs.end(), is_folder_to_search)) {
        batch.afterwards = [&](const std::vector<fs::path>& goldens) {
            return find_orphans(*flags.golden_folder, goldens);
        };
    }
    ImageChecker images;
    return run_batch(common, batch,
                     [&](OpenedEffect& effect, const fs::path& golden_file, OutputFiles& files) {
                         Diagnostics found = verify_one(effect, golden_file, flags, images, files);
                         if (common.depfile.file && batch.reads_output && !has_errors(found)) {
                             for (fs::path& file : files_of_golden(golden_file, effect.document.limits()))
                                 effect.sources.push_back(std::move(file));
                         }
                         return found;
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
