#include "apps/cli/batch.hpp"
#include "libbundle/export.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

enum class Mode { bundle, refs, embed };

struct ExportOptions {
    Mode mode = Mode::bundle;
    std::optional<std::string> base_url;
    std::optional<std::filesystem::path> target;
};

// In a batch each effect has a folder of its own, so its URL is the base and that folder's path.
std::optional<std::string> url_of(const std::filesystem::path& folder, const ExportOptions& options,
                                  bool is_lone) {
    if (!options.base_url || is_lone) return options.base_url;
    return url_below(*options.base_url, options.target ? folder.lexically_relative(*options.target) : folder);
}

ExitCode export_all(const CommonOptions& common, const ExportOptions& options) {
    if (options.base_url && options.mode != Mode::refs) fail_usage("--base-url needs --mode refs");
    const char* suffix = options.mode == Mode::bundle  ? ".nebula"
                         : options.mode == Mode::embed ? ".embed.json"
                                                       : "";
    const bool is_lone = has_one_input(common);
    return run_batch(common, {"exported", OutputRule{options.target, suffix}},
                     [&](OpenedEffect& effect, const auto& output, OutputFiles& files) {
                         if (options.mode == Mode::embed)
                             return export_embedded(effect.document, output, files);
                         if (options.mode == Mode::refs) {
                             export_refs(effect.document, output, url_of(output, options, is_lone), files);
                         } else {
                             export_bundle(effect.document, output, files);
                         }
                         return Diagnostics();
                     });
}

}  // namespace

int main(int argc, char** argv) {
    CommandLine command({"nebula-export", "Writes each effect as a bundle, as a folder, or as one JSON file.",
                         "  nebula-export fire.nebula --mode embed\n"
                         "      writes fire.embed.json, which stock three-nebula loads\n"
                         "  nebula-export fire.json --mode refs --base-url /fx/fire -o public/fx/fire\n"
                         "      writes system.json and assets/ for a web server"});
    ExportOptions options;
    command.option("-o,--output", "OUT",
                   "The output; a folder for several (<stem>.nebula, <stem>/, <stem>.embed.json)",
                   [&](const std::string& text) { options.target = parse_path(text); });
    command.option("--mode", "bundle|refs|embed", "One .nebula, a folder, or JSON with data URIs (bundle)",
                   [&](const std::string& text) {
                       options.mode = static_cast<Mode>(parse_choice(text, {"bundle", "refs", "embed"}));
                   });
    command.option("--base-url", "URL",
                   "With refs: where the output folder is served. Textures become plain URLs",
                   [&](const std::string& text) { options.base_url = text; });
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& common) { return export_all(common, options); });
}
