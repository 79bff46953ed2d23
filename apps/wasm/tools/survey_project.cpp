// What `nebula init` asks for: the effects below the working folder, and the releases that play them.
#include "apps/cli/flag_spellings.hpp"
#include "apps/cli/support.hpp"
#include "apps/wasm/call.hpp"
#include "libhost/effects/packages.hpp"

namespace nebula::wasm {
namespace {

namespace fs = std::filesystem;

Json releases_for(const fs::path& effect, const OpenOptions& open) {
    const fs::path& folder = open.projects.real_folder(folder_of(effect));
    const auto release_of = [&](std::string_view package) {
        return open.projects.release_in(folder, package, open.document.limits).version;
    };
    try {
        const std::string three_nebula = release_of(kNebulaPackage);
        check_release_name(three_nebula);
        return {{"threeNebula", three_nebula}, {"three", release_of(kThreePackage)}};
    } catch (const Error&) {
        return nullptr;
    }
}

void survey_project(Options& /*options*/, Answer& answer) {
    spell_options_with(cli::flag_for);
    OpenOptions open;
    open.document.missing_asset = Severity::warning;
    Json effects = Json::array();
    for (const Input& input : find_inputs({"."}, {.open = open})) {
        if (is_something_else(input, open)) continue;
        effects.push_back(
            {{"path", input.relative.generic_string()}, {"releases", releases_for(input.path, open)}});
    }
    answer.set("effects", std::move(effects));
}

}  // namespace

NEBULA_EXPORT(surveyProject) {
    answer_call(survey_project);
}

}  // namespace nebula::wasm
