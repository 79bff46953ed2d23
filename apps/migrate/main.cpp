#include <fmt/core.h>
#include <nebula/migrate.hpp>

#include <algorithm>

#include "apps/cli/batch.hpp"
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"
#include "apps/migrate/encoding.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

struct Flags {
    std::optional<std::filesystem::path> target;
    bool in_place = false;
    bool check = false;
    bool refs = false;
    bool embed = false;
    bool fix = false;
    RepairOptions repairs;
};

void check_flags(const CommonOptions& common, const Flags& flags) {
    if (flags.target.has_value() + flags.in_place + flags.check != 1)
        fail_usage("give one of -o, --in-place and --check");
    if (flags.in_place && std::count(common.inputs.begin(), common.inputs.end(), "-") > 0)
        fail_usage("--in-place cannot rewrite standard input");
    if (flags.refs && flags.embed) fail_usage("give --refs or --embed, not both");
    if (flags.check && (flags.refs || flags.embed || flags.fix))
        fail_usage("--check takes none of --refs, --embed and --fix");
}

void check_suits_lempo(const Flags& flags) {
    if (!flags.refs && !flags.embed) return;
    fail(
        codes::kCannotRewrite,
        fmt::format("a Lempo file names its images by path, so {} has no place in it",
                    flags.refs ? "--refs" : "--embed"),
        fmt::format(
            "leave the flag out to heal the file, or make a Nebula effect of it with nebula-export --mode {}",
            flags.refs ? "refs" : "embed"));
}

// Opening the effect has reported the changes that are warnings.
Diagnostics quiet_healing(const Document& document) {
    Diagnostics notes = document.healing();
    std::erase_if(notes, [](const Diagnostic& note) { return note.severity != Severity::info; });
    return notes;
}

Diagnostics check_one(OpenedEffect& effect, const std::filesystem::path& /*output*/, OutputFiles& /*files*/) {
    return check_version(effect.document);
}

Diagnostics migrate_one(OpenedEffect& effect, const std::filesystem::path& output, const Flags& flags,
                        LempoImageCopier& images, OutputFiles& files) {
    Diagnostics notes = quiet_healing(effect.document);
    if (effect.document.saved().is_lempo_file) {
        check_suits_lempo(flags);
        if (!flags.in_place) append(notes, images.copy(effect, output, files));
    }
    if (flags.fix) {
        RepairedDocument repaired = repair(std::move(effect.document), flags.repairs);
        effect.document = std::move(repaired.document);
        append(notes, repaired.changes);
        append(notes, repaired.declined);
    }
    const std::filesystem::path folder = is_stream(output) ? "." : folder_of(output);
    MigratedFile migrated =
        migrate(effect.document,
                {.embed_assets = flags.embed, .in_place = flags.in_place, .folder = folder.string()});
    files.add_inside(folder, migrated.assets);
    if (migrated.text && flags.in_place) migrated.text = in_encoding_of(output, std::move(*migrated.text));
    if (migrated.text) files.add(output, *migrated.text);
    append(notes, migrated.notes);
    return notes;
}

ExitCode migrate_all(CommonOptions common, const Flags& flags) {
    check_flags(common, flags);
    common.open.document.missing_asset = Severity::warning;
    common.open.document.keep_assets_as_written = flags.in_place && !flags.refs && !flags.embed;
    if (flags.check) return run_batch(common, {"checked"}, check_one);

    Batch batch{.verb = "migrated", .in_place = flags.in_place};
    if (flags.target) batch.output = {.target = flags.target, .suffix = ".json"};
    LempoImageCopier images;
    return run_batch(common, batch, [&](OpenedEffect& effect, const auto& output, OutputFiles& files) {
        return migrate_one(effect, output, flags, images, files);
    });
}

}  // namespace

int nebula::cli::migrate_main(int argc, char** argv) {
    CommandLine command(
        {"nebula-migrate", "Brings effects to the current schema version without changing how they look.",
         "  nebula-migrate effects/ --in-place         stamps each file; your app loads it as before\n"
         "  nebula-migrate fire.js -o out/fire.json    moves the textures into out/assets/\n"
         "  nebula-migrate fire.js -o - --embed        prints JSON that stock three-nebula loads\n"
         "  nebula-migrate lempo.json --in-place       heals a Lempo file to 1.2, and lists the changes\n"
         "  nebula-migrate effects/ --check            for CI: exits 4 when a file is old"});
    Flags flags;
    command.option("-o,--output", "OUT", "The file to write, or - for stdout; a folder for several",
                   [&](const std::string& text) { flags.target = parse_path(text); });
    command.flag("--in-place", flags.in_place, "Edit each input, changing only the text that must change");
    command.flag("--check", flags.check, "Write nothing; exit 4 when a file is not at the current version");
    command.flag("--refs", flags.refs, "Move textures into assets/ beside the output (the default with -o)");
    command.flag("--embed", flags.embed, "Put textures inside the file, as data URIs");
    command.flag("--fix", flags.fix,
                 "Repair numbers written as text, short colours and missing lists, and list them");
    command.list("--fix-code", "CODE", "Also make a repair that changes the look, such as drift-keys-ignored",
                 [&](const std::string& code) {
                     parse_choice(code, optional_repairs());
                     flags.repairs.codes.push_back(code);
                     flags.fix = true;
                 });
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& common) { return migrate_all(common, flags); });
}
