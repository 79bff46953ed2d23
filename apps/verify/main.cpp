#include <algorithm>

#include <nebula/verify.hpp>
#include "apps/cli/batch.hpp"
#include "apps/cli/formats.hpp"
#include "apps/verify/goldens.hpp"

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
    GoldenFlags goldens;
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
    declare_golden_flags(command, flags.goldens);
}

VerifyOptions options_for(const OpenedEffect& effect, const Flags& flags, const ImageCache& images) {
    VerifyOptions options{
        .config = effect.config, .seed = flags.seed, .runs = !flags.no_step, .images = images};
    if (flags.target) options.config.target = flags.target;
    for (const std::string& code : flags.ignored) options.config.grades[code] = std::nullopt;
    return options;
}

ExitCode verify_all(const CommandLine& command, CommonOptions common, const Flags& flags) {
    check_golden_flags(command, common, flags.goldens);
    if (flags.no_step && flags.goldens.folder)
        fail_usage("--golden runs each effect, so it cannot take --no-step");
    if (common.json && command.was_given("--format") && flags.format != Format::json)
        fail_usage("give --json or --format, not both");
    common.json |= flags.format == Format::json;
    common.open.document.missing_asset = Severity::warning;

    cli::Batch batch{.verb = "verified", .strict = flags.strict, .only_checks = true};
    if (flags.goldens.folder) batch.output = {flags.goldens.folder, std::string(kGoldenSuffix)};
    batch.reads_output = flags.goldens.folder && !flags.goldens.updates;
    if (flags.format == Format::junit) batch.format = to_junit;
    if (flags.format == Format::github) batch.format = to_github;
    const bool ignores_orphans =
        std::count(flags.ignored.begin(), flags.ignored.end(), codes::kGoldenOrphan.name) > 0;
    if (flags.goldens.folder && !ignores_orphans &&
        std::all_of(common.inputs.begin(), common.inputs.end(), is_folder_to_search)) {
        batch.afterwards = [&](const std::vector<fs::path>& goldens) {
            return find_orphans(*flags.goldens.folder, goldens);
        };
    }
    const ImageCache images;
    return run_batch(common, batch,
                     [&](OpenedEffect& effect, const fs::path& golden_file, OutputFiles& files) {
                         const VerifyOptions options = options_for(effect, flags, images);
                         if (!flags.goldens.folder) return verify(effect.document, options);
                         return verify_with_golden(effect, golden_file, flags.goldens, options, files);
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
