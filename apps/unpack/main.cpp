#include <nebula/export.hpp>

#include "apps/cli/batch.hpp"
#include "apps/cli/support.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

Diagnostics unpack_one(OpenedEffect& effect, const std::filesystem::path& folder, OutputFiles& files) {
    if (!effect.bundle) {
        fail(codes::kNotABundle, "this is an effect, not a bundle",
             "nebula-export --mode refs writes an effect and its textures into a folder");
    }
    files.add_inside(folder, unpack(*effect.bundle));
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    CommandLine command({"nebula-unpack", "Verifies each bundle and writes its files into a folder.",
                         "  nebula-unpack fire.nebula           writes fire/system.json and fire/assets/\n"
                         "  nebula-unpack packed/ -o unpacked/  unpacks every bundle in a folder",
                         "Bundles, folders to search for them, or - for stdin"});
    OutputRule rule;
    command.option("-o,--output", "DIR", "The folder; for several, the folder of their folders (<stem>/)",
                   [&](const std::string& text) { rule.target = parse_path(text); });
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& options) {
        return run_batch(options, {.verb = "unpacked", .output = rule, .bundles_only = true}, unpack_one);
    });
}
