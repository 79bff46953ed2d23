#include <nebula/export.hpp>

#include "apps/cli/batch.hpp"
#include "apps/cli/tools.hpp"
#include "apps/pack/staleness.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

Diagnostics pack(OpenedEffect& effect, const std::filesystem::path& output, OutputFiles& files) {
    files.add_streamed(output, [&](const ByteSink& sink) { write_bundle(effect.document, sink); });
    return {};
}

Diagnostics check(OpenedEffect& effect, const std::filesystem::path& bundle, OutputFiles& /*files*/) {
    effect.sources.push_back(bundle);
    return check_is_packed(effect.document, bundle);
}

ExitCode check_all(const CommonOptions& options, OutputRule rule) {
    if (rule.target == "-") fail_usage("--check compares with a file, and not with standard output");
    rule.only_compares = true;
    return run_batch(options, {.verb = "checked", .output = rule, .reads_output = true}, check);
}

}  // namespace

int nebula::cli::pack_main(int argc, char** argv) {
    CommandLine command(
        {"nebula-pack",
         "Packs each effect and its textures and sounds into one hash-verified .nebula bundle.",
         "  nebula-pack fire.json                        writes fire.nebula\n"
         "  nebula-pack effects/ -o packed/              packs a folder, keeping its paths\n"
         "  nebula-pack effects/ -o packed/ --check      for CI: exits 4 when a bundle is stale\n"
         "  nebula-pack src/fire.ts --asset-root public  finds /img/dot.png in public/"});
    OutputRule rule{.suffix = ".nebula"};
    command.option("-o,--output", "OUT", "The bundle, or - for stdout; a folder for several (<stem>.nebula)",
                   [&](const std::string& text) { rule.target = parse_path(text); });
    bool only_checks = false;
    command.flag("--check", only_checks, "Write nothing; exit 4 when a bundle is missing or stale");
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& options) {
        return only_checks ? check_all(options, rule) : run_batch(options, {"packed", rule}, pack);
    });
}
