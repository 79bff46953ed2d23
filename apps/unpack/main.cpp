#include <nebula/export.hpp>

#include "apps/cli/batch.hpp"
#include "apps/cli/support.hpp"
#include "apps/cli/tools.hpp"

using namespace nebula;
using namespace nebula::cli;

namespace {

const BundleResolver& bundle_of(const OpenedEffect& effect) {
    if (effect.bundle) return *effect.bundle;
    fail(codes::kNotABundle, "this is an effect, not a bundle",
         "nebula-export --mode refs writes an effect and its textures into a folder");
}

Diagnostics unpack_as_it_is(OpenedEffect& effect, const std::filesystem::path& folder, OutputFiles& files) {
    files.add_inside(folder, unpack(bundle_of(effect)));
    return {};
}

Diagnostics unpack_to_edit(OpenedEffect& effect, const std::filesystem::path& folder, OutputFiles& files) {
    bundle_of(effect);
    if (is_unpacked_bundle(folder)) {
        fail(codes::kOutputConflict,
             folder.string() + " is an unpacked bundle, whose manifest would not match the editable files",
             "choose another folder with -o, or delete this one");
    }
    files.add_inside(folder, to_editable(effect.document));
    return {};
}

}  // namespace

int nebula::cli::unpack_main(int argc, char** argv) {
    CommandLine command(
        {"nebula-unpack", "Verifies each bundle and writes its files into a folder.",
         "  nebula-unpack fire.nebula           writes fire/system.json and fire/assets/\n"
         "  nebula-unpack a.nebula --editable   writes a/ to edit; nebula-pack a packs it again\n"
         "  nebula-unpack packed/ -o unpacked/  unpacks every bundle in a folder",
         "Bundles, folders to search for them, or - for stdin"});
    OutputRule rule;
    command.option("-o,--output", "DIR", "The folder; for several, the folder of their folders (<stem>/)",
                   [&](const std::string& text) { rule.target = parse_path(text); });
    bool editable = false;
    command.flag("--editable", editable, "Write indented JSON and named images, to edit and pack again");
    command.offer_depfile();

    return command.run(argc, argv, [&](const CommonOptions& options) {
        return run_batch(options, {.verb = "unpacked", .output = rule, .bundles_only = true},
                         editable ? unpack_to_edit : unpack_as_it_is);
    });
}
