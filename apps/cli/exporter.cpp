#include "apps/cli/exporter.hpp"

namespace nebula::cli {
namespace {

Diagnostics export_embedded(const Document& document, const std::filesystem::path& file, OutputFiles& files) {
    Diagnostics warnings;
    files.add_streamed(file, [&](const ByteSink& sink) { warnings = write_embedded(document, sink); });
    append(warnings, check_for_stock(document));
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

}  // namespace

void declare_export_flags(CommandLine& command, ExportOptions& options) {
    command.option("-o,--output", "OUT",
                   "The output; a folder for several (<stem>.nebula, <stem>/, <stem>.embed.json)",
                   [&](const std::string& text) { options.target = parse_path(text); });
    command.option("--mode", "bundle|refs|embed", "One .nebula, a folder, or JSON with data URIs (bundle)",
                   [&](const std::string& text) {
                       options.mode = parse_named<ExportMode>(text, {{"bundle", ExportMode::bundle},
                                                                     {"refs", ExportMode::refs},
                                                                     {"embed", ExportMode::embed}});
                   });
    command.option("--base-url", "URL",
                   "With refs: where the output folder is served. Textures become plain URLs",
                   [&](const std::string& text) { options.base_url = text; });
    command.flag("--shared-assets", options.shares_assets,
                 "With refs: write each asset once, into OUT/assets/, for all the effects");
}

Exporter::Exporter(const CommonOptions& common, const ExportOptions& options)
    : options_(options), is_lone_(has_one_input(common)), shared_assets_(options.target.value_or(".")) {
    if (options.base_url && options.mode != ExportMode::refs) fail_usage("--base-url needs --mode refs");
    if (options.shares_assets && options.mode != ExportMode::refs)
        fail_usage("--shared-assets needs --mode refs");
}

OutputRule Exporter::rule() const {
    if (options_.mode == ExportMode::refs) return {options_.target, ""};
    return {options_.target, options_.mode == ExportMode::embed ? ".embed.json" : ".nebula"};
}

// In a batch each effect has a folder of its own, so its URL is the base and that folder's path.
std::optional<std::string> Exporter::url_of(const std::filesystem::path& folder) const {
    if (!options_.base_url || is_lone_) return options_.base_url;
    const std::filesystem::path below =
        options_.target ? folder.lexically_relative(*options_.target) : folder;
    return url_below(*options_.base_url, below.string());
}

Diagnostics Exporter::write(const Document& document, const std::filesystem::path& output,
                            OutputFiles& files) {
    if (options_.mode == ExportMode::embed) return export_embedded(document, output, files);
    if (options_.mode == ExportMode::bundle) {
        files.add_streamed(output, [&](const ByteSink& sink) { write_bundle(document, sink); });
    } else if (options_.shares_assets && !is_lone_) {
        export_sharing(document, output, options_.base_url, shared_assets_, files);
    } else {
        export_folder(document, output, url_of(output), files);
    }
    return {};
}

}  // namespace nebula::cli
