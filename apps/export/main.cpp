#include <nebula/export.hpp>

#include "apps/cli/batch.hpp"
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"
#include "apps/export/shared_assets.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

enum class Mode { bundle, refs, embed };

struct ExportOptions {
    Mode mode = Mode::bundle;
    std::optional<std::string> base_url;
    std::optional<std::filesystem::path> target;
    bool shares_assets = false;
};

// In a batch each effect has a folder of its own, so its URL is the base and that folder's path.
std::optional<std::string> url_of(const std::filesystem::path& folder, const ExportOptions& options,
                                  bool is_lone) {
    if (!options.base_url || is_lone) return options.base_url;
    const std::filesystem::path below = options.target ? folder.lexically_relative(*options.target) : folder;
    return url_below(*options.base_url, below.string());
}

Diagnostics export_bundle(OpenedEffect& effect, const std::filesystem::path& file, OutputFiles& files) {
    files.add_streamed(file, [&](const ByteSink& sink) { write_bundle(effect.document, sink); });
    return {};
}

Diagnostics export_embedded(OpenedEffect& effect, const std::filesystem::path& file, OutputFiles& files) {
    Diagnostics warnings;
    files.add_streamed(file, [&](const ByteSink& sink) { warnings = write_embedded(effect.document, sink); });
    append(warnings, check_for_stock(effect.document));
    return warnings;
}

// A folder that is an unpacked bundle stays one, so it gets a manifest that matches.
void export_folder(const Document& document, const std::filesystem::path& folder,
                   const std::optional<std::string>& base_url, OutputFiles& files) {
    const bool holds_bundle = is_unpacked_bundle(folder);
    if (base_url && holds_bundle) {
        fail(codes::kOutputConflict, folder.string() + " is an unpacked bundle, which plain URLs would break",
             "choose another folder with -o");
    }
    files.add_inside(folder, to_files(document, {.base_url = base_url, .manifest = holds_bundle}));
}

void export_sharing(const Document& document, const std::filesystem::path& folder,
                    const std::optional<std::string>& base_url, SharedAssets& assets, OutputFiles& files) {
    if (is_unpacked_bundle(folder)) {
        fail(codes::kOutputConflict,
             folder.string() + " is an unpacked bundle, which must hold its own assets",
             "choose another folder with -o");
    }
    const std::vector<ExportedFile> exported = to_files(document, {.base_url = base_url});
    assets.write(std::span(exported).first(exported.size() - 1), files);
    files.add_inside(folder, std::span(exported).last(1));
}

ExitCode export_all(const CommonOptions& common, const ExportOptions& options) {
    if (options.base_url && options.mode != Mode::refs) fail_usage("--base-url needs --mode refs");
    if (options.shares_assets && options.mode != Mode::refs) fail_usage("--shared-assets needs --mode refs");
    const auto run = [&](const std::string& suffix, const Work& work) {
        return run_batch(common, {"exported", OutputRule{options.target, suffix}}, work);
    };
    if (options.mode == Mode::bundle) return run(".nebula", export_bundle);
    if (options.mode == Mode::embed) return run(".embed.json", export_embedded);

    const bool is_lone = has_one_input(common);
    SharedAssets assets(options.target.value_or("."));
    return run("", [&](OpenedEffect& effect, const std::filesystem::path& folder, OutputFiles& files) {
        if (options.shares_assets && !is_lone) {
            export_sharing(effect.document, folder, options.base_url, assets, files);
        } else {
            export_folder(effect.document, folder, url_of(folder, options, is_lone), files);
        }
        return Diagnostics();
    });
}

}  // namespace

int nebula::cli::export_main(int argc, char** argv) {
    CommandLine command({"nebula-export", "Writes each effect as a bundle, as a folder, or as one JSON file.",
                         "  nebula-export fire.nebula --mode embed\n"
                         "      writes fire.embed.json, which stock three-nebula loads\n"
                         "  nebula-export fire.json --mode refs --base-url /fx/fire -o public/fx/fire\n"
                         "      writes system.json and assets/ for a web server\n"
                         "  nebula-export effects/ --mode refs --shared-assets -o out\n"
                         "      writes out/<stem>/system.json, and each asset once in out/assets/"});
    ExportOptions options;
    command.option("-o,--output", "OUT",
                   "The output; a folder for several (<stem>.nebula, <stem>/, <stem>.embed.json)",
                   [&](const std::string& text) { options.target = parse_path(text); });
    command.option("--mode", "bundle|refs|embed", "One .nebula, a folder, or JSON with data URIs (bundle)",
                   [&](const std::string& text) {
                       options.mode = parse_named<Mode>(
                           text, {{"bundle", Mode::bundle}, {"refs", Mode::refs}, {"embed", Mode::embed}});
                   });
    command.option("--base-url", "URL",
                   "With refs: where the output folder is served. Textures become plain URLs",
                   [&](const std::string& text) { options.base_url = text; });
    command.flag("--shared-assets", options.shares_assets,
                 "With refs: write each asset once, into OUT/assets/, for all the effects");
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& common) { return export_all(common, options); });
}
