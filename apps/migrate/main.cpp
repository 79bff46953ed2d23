#include <fmt/core.h>

#include "apps/cli/batch.hpp"
#include "libbundle/lempo_images.hpp"
#include "libbundle/rewrite.hpp"
#include "libnebula/check/repairs.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

struct MigrateOptions {
    std::optional<std::filesystem::path> target;
    bool in_place = false;
    bool check = false;
    bool refs = false;
    bool embed = false;
    bool fix = false;
    std::set<std::string, std::less<>> named_repairs;
};

AssetForm asset_form(const MigrateOptions& options) {
    if (options.refs && options.embed) fail_usage("give --refs or --embed, not both");
    if (options.check && (options.refs || options.embed || options.fix))
        fail_usage("--check takes none of --refs, --embed and --fix");
    if (options.embed) return AssetForm::embedded;
    return options.refs || !options.in_place ? AssetForm::refs : AssetForm::as_written;
}

Diagnostics check_version(OpenedEffect& effect, const std::filesystem::path& /*output*/,
                          OutputFiles& /*files*/) {
    const int version = effect.document.saved_version();
    const std::string& lempo = effect.document.saved_lempo_version();
    if (version == contracts::kSchemaVersion && lempo == contracts::kLempoVersion) return {};
    const std::string message =
        version != contracts::kSchemaVersion
            ? fmt::format("this effect is at v{}, and the current version is v{}", version,
                          contracts::kSchemaVersion)
            : fmt::format("this Lempo effect {}, and the current version is {}",
                          lempo.empty() ? "has no version" : "is at " + lempo, contracts::kLempoVersion);
    return {diagnose(codes::kOutdatedVersion, message,
                     effect.document.form() == TextForm::json ? "run nebula-migrate --in-place"
                                                              : "write it as JSON with nebula-migrate -o")};
}

void check_suits_lempo(const MigrateOptions& options) {
    if (!options.refs && !options.embed) return;
    fail(
        codes::kCannotRewrite,
        fmt::format("a Lempo file names its images by path, so {} has no place in it",
                    options.refs ? "--refs" : "--embed"),
        fmt::format(
            "leave the flag out to heal the file, or make a Nebula effect of it with nebula-export --mode {}",
            options.refs ? "refs" : "embed"));
}

// Opening the effect has reported the changes that are warnings.
Diagnostics quiet_healing(const DocumentState& document) {
    Diagnostics notes = document.healing();
    std::erase_if(notes, [](const Diagnostic& note) { return note.severity != Severity::info; });
    return notes;
}

ExitCode migrate_all(CommonOptions common, const MigrateOptions& options) {
    if (options.target.has_value() + options.in_place + options.check != 1) {
        fail_usage("give one of -o, --in-place and --check");
    }
    if (options.in_place && std::count(common.inputs.begin(), common.inputs.end(), "-") > 0) {
        fail_usage("--in-place cannot rewrite standard input");
    }
    const AssetForm form = asset_form(options);
    common.open.document.missing_asset = Severity::warning;
    common.open.document.keep_assets_as_written = form == AssetForm::as_written;
    if (options.check) return run_batch(common, {"checked"}, check_version);

    Batch batch{.verb = "migrated", .in_place = options.in_place};
    if (options.target) batch.output = {.target = options.target, .suffix = ".json"};
    LempoImageCopier images;
    return run_batch(common, batch, [&](OpenedEffect& effect, const auto& output, OutputFiles& files) {
        Diagnostics notes = quiet_healing(effect.document);
        if (effect.document.is_lempo_file()) {
            check_suits_lempo(options);
            if (!options.in_place) append(notes, images.copy(effect, output, files));
        } else if (options.fix) {
            append(notes, repair(effect.document, options.named_repairs));
        }
        append(notes, (options.in_place ? rewrite_in_place : write_migrated)(effect, output, form, files));
        return notes;
    });
}

}  // namespace

int main(int argc, char** argv) {
    CommandLine command(
        {"nebula-migrate", "Brings effects to the current schema version without changing how they look.",
         "  nebula-migrate effects/ --in-place         stamps each file; your app loads it as before\n"
         "  nebula-migrate fire.js -o out/fire.json    moves the textures into out/assets/\n"
         "  nebula-migrate fire.js -o - --embed        prints JSON that stock three-nebula loads\n"
         "  nebula-migrate lempo.json --in-place       heals a Lempo file to 1.2, and lists the changes\n"
         "  nebula-migrate effects/ --check            for CI: exits 4 when a file is old"});
    MigrateOptions options;
    command.option("-o,--output", "OUT", "The file to write, or - for stdout; a folder for several",
                   [&](const std::string& text) { options.target = parse_path(text); });
    command.flag("--in-place", options.in_place, "Replace each input, leaving its textures as written");
    command.flag("--check", options.check, "Write nothing; exit 4 when a file is not at the current version");
    command.flag("--refs", options.refs,
                 "Move textures into assets/ beside the output (the default with -o)");
    command.flag("--embed", options.embed, "Put textures inside the file, as data URIs");
    command.flag("--fix", options.fix,
                 "Repair numbers written as text, short colours and missing lists, and list them");
    command.list("--fix-code", "CODE", "Also make a repair that changes the look, such as drift-keys-ignored",
                 [&](const std::string& code) {
                     parse_choice(code, optional_repairs());
                     options.named_repairs.insert(code);
                     options.fix = true;
                 });
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& common) { return migrate_all(common, options); });
}
