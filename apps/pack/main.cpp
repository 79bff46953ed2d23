#include "apps/cli/batch.hpp"
#include "libbundle/export.hpp"

using namespace nebula;
using namespace nebula::cli;

int main(int argc, char** argv) {
    CommandLine command(
        {"nebula-pack",
         "Packs each effect and its textures and sounds into one hash-verified .nebula bundle.",
         "  nebula-pack fire.json                        writes fire.nebula\n"
         "  nebula-pack effects/ -o packed/              packs a folder, keeping its paths\n"
         "  nebula-pack src/fire.ts --asset-root public  finds /img/dot.png in public/"});
    OutputRule rule{.suffix = ".nebula"};
    command.option("-o,--output", "OUT", "The bundle, or - for stdout; a folder for several (<stem>.nebula)",
                   [&](const std::string& text) { rule.target = parse_path(text); });
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& options) {
        return run_batch(options, {"packed", rule},
                         [](OpenedEffect& effect, const auto& output, OutputFiles& files) {
                             export_bundle(effect.document, output, files);
                             return Diagnostics();
                         });
    });
}
