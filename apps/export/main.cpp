#include "apps/cli/batch.hpp"
#include "apps/cli/exporter.hpp"
#include "apps/cli/tools.hpp"

int nebula::cli::export_main(int argc, char** argv) {
    CommandLine command({"nebula-export", "Writes each effect as a bundle, as a folder, or as one JSON file.",
                         "  nebula-export fire.nebula --mode embed\n"
                         "      writes fire.embed.json, which stock three-nebula loads\n"
                         "  nebula-export fire.json --mode refs --base-url /fx/fire -o public/fx/fire\n"
                         "      writes system.json and assets/ for a web server\n"
                         "  nebula-export effects/ --mode refs --shared-assets -o out\n"
                         "      writes out/<stem>/system.json, and each asset once in out/assets/"});
    ExportOptions options;
    declare_export_flags(command, options);
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& common) {
        Exporter exporter(common, options);
        return run_batch(common, {"exported", exporter.rule()},
                         [&](OpenedEffect& effect, const std::filesystem::path& output, OutputFiles& files) {
                             return exporter.write(effect.document, output, files);
                         });
    });
}
