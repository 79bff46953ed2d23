#include <fmt/core.h>

#include "apps/cli/batch.hpp"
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
    if (version == contracts::kSchemaVersion) return {};
    return {diagnose(codes::kOutdatedVersion,
                     fmt::format("this effect is at v{}, and the current version is v{}", version,
                                 contracts::kSchemaVersion),
                     effect.document.form() == TextForm::json ? "run nebula-migrate --in-place"
                                                              : "write it as JSON with nebula-migrate -o")};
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
    return run_batch(common, batch, [&](OpenedEffect& effect, const auto& output, OutputFiles& files) {
        Diagnostics notes = options.fix ? repair(effect.document, options.named_repairs) : Diagnostics();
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
