#include <nebula/export.hpp>

#include "apps/cli/batch.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

Diagnostics pack(OpenedEffect& effect, const std::filesystem::path& output, OutputFiles& files) {
    files.add_streamed(output, [&](const ByteSink& sink) { write_bundle(effect.document, sink); });
    return {};
}

}  // namespace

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
        return run_batch(options, {"packed", rule}, pack);
    });
}
