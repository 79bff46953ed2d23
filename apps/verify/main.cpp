#include "apps/cli/batch.hpp"
#include "libnebula/check/integrity.hpp"

using namespace nebula;
using namespace nebula::cli;

int main(int argc, char** argv) {
    CommandLine command({"nebula-verify", "Checks each effect's version, hashes, assets and images.",
                         "  nebula-verify fire.nebula\n"
                         "  nebula-verify effects/ --asset-root public --strict"});
    bool strict = false;
    command.flag("--strict", strict, "Treat warnings as errors");

    return command.run(argc, argv, [&](const CommonOptions& options) {
        ImageChecker images;
        return run_batch(
            options, {.verb = "verified", .strict = strict},
            [&](OpenedEffect& effect, const auto&, OutputFiles&) { return images.check(effect.document); });
    });
}
