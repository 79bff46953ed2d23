// What `nebula preview` asks for. Reading an effect is a call of its own, so that a save shows at once, and
// what needs a run comes after.
#include "apps/cli/flag_spellings.hpp"
#include "apps/wasm/call.hpp"
#include "apps/wasm/tools/messages.hpp"
#include "libhost/effects/inputs.hpp"
#include "libhost/effects/save_camera.hpp"
#include "libnebula/core/errors.hpp"
#include "nebula/export.hpp"
#include "nebula/inspect.hpp"

namespace nebula::wasm {
namespace {

namespace fs = std::filesystem;

void list_effects(Options& /*options*/, Answer& answer) {
    spell_options_with(cli::flag_for);
    std::vector<fs::path> arguments;
    while (const std::optional<std::string> argument = next_argument()) {
        for (fs::path& path : typed_inputs(typed_path(*argument))) arguments.push_back(std::move(path));
    }
    std::vector<fs::path> folders;
    OpenOptions open;
    open.document.missing_asset = Severity::warning;

    Json effects = Json::array();
    for (const Input& input : find_inputs(arguments, {.folders = &folders, .open = open})) {
        if (!input.was_found && !is_present(input.path))
            fail(codes::kCannotRead, "there is no " + system_spelling(input.path));
        if (is_something_else(input, open)) continue;
        effects.push_back({{"file", system_spelling(input.path)}, {"name", input.relative.generic_string()}});
    }
    answer.set("effects", std::move(effects));

    Json searched = Json::array();
    for (const fs::path& folder : folders) searched.push_back(system_spelling(folder));
    answer.set("folders", std::move(searched));
}

// The argument is the effect's file. Whatever goes wrong with it is among the answer's messages.
void answer_about_effect(void (*describe)(const OpenedEffect&, const fs::path&, Answer&)) {
    answer_call([describe](Options& /*options*/, Answer& answer) {
        spell_options_with(cli::flag_for);
        const fs::path file = typed_path(next_argument().value_or(""));
        answer.set("messages", Json::array());
        try {
            describe(open_effect(file, {.resolves_target = true}), file, answer);
        } catch (const std::exception&) {
            answer.set("messages", messages_of_current_exception(file));
        }
    });
}

Json to_json(const Target& target) {
    Json json = Json::object();
    if (target.three_nebula) json["target"] = *target.three_nebula;
    if (target.three) json["three"] = *target.three;
    return json;
}

Json to_json(const Camera& camera) {
    const auto point = [](Vec3 at) { return Json::array({at.x, at.y, at.z}); };
    Json json = {{"position", point(camera.eye)}, {"lookAt", point(camera.target)}};
    json[camera.ortho_height ? "ortho" : "fov"] = camera.ortho_height.value_or(camera.fov);
    if (camera.near_plane != Camera().near_plane) json["near"] = camera.near_plane;
    if (camera.far_plane != Camera().far_plane) json["far"] = camera.far_plane;
    return json;
}

// The settings that ask for a view. When one changes, the page gives up the view that the user has chosen.
Json framing_of(const Config& config) {
    Json json = Json::object();
    if (config.view) json["camera"] = to_json(config.view->camera);
    if (config.direction) json["view"] = static_cast<int>(*config.direction);
    if (config.fit) json["fit"] = *config.fit;
    return json;
}

void give_effect(const OpenedEffect& opened, const fs::path& /*file*/, Answer& answer) {
    const Target target = target_of(opened.config);
    // The player would refuse it too, but could not say at which line.
    const System trial(Effect(opened.document, {.target = target}));

    Json assets = Json::array();
    for (const AssetSummary& asset : survey_assets(opened.document))
        assets.push_back({{"type", asset.media_type},
                          {"bytes", asset.bytes},
                          {"width", asset.width},
                          {"height", asset.height}});
    answer.set("assets", std::move(assets));
    answer.set("framing", framing_of(opened.config));
    answer.set("bytes", opened.input_bytes);
    answer.set("target", to_json(target));
    answer.add_files(to_files(opened.document));
}

void give_findings(const OpenedEffect& opened, const fs::path& file, Answer& answer) {
    answer.set("messages", to_messages(file, verify(opened.document, {.config = opened.config})));
}

// The config's camera, or else one that frames the light. A short flipbook is baked to find it.
Camera find_camera(const Effect& effect, const Config& config) {
    FlipbookOptions options{.picture = {.size = config.size,
                                        .direction = config.direction,
                                        .fit = config.fit.value_or(kUsualFit)},
                            .span = {.frames = 12}};
    if (config.view) {
        options.picture.camera = config.view->camera;
        options.picture.framing = config.view->framing;
    }
    try {
        return bake_flipbook(effect, {.raw_frames = [](std::string_view) {}}, options).camera;
    } catch (const Error&) {
        return placed_camera_of(config).value_or(Camera());
    }
}

void give_study(const OpenedEffect& opened, const fs::path& /*file*/, Answer& answer) {
    const Effect effect(opened.document, {.target = target_of(opened.config)});
    const Camera camera = find_camera(effect, opened.config);
    answer.set("camera", to_json(camera));
    answer.set("isFlat", camera.is_y_down);

    const RunSurvey run = survey_run(effect);
    Json peaks = Json::object();
    for (const EmitterSurvey& emitter : run.emitters) peaks[emitter.path] = emitter.peak_particles;
    answer.set("peaks", std::move(peaks));
    // Another seed may end a little later.
    const double margin = run.has_ended ? 1.1 : 1;
    answer.set("seconds", static_cast<double>(run.steps) * SystemOptions().dt * margin);
}

void store_camera(Options& options, Answer& answer) {
    const fs::path file = typed_path(next_argument().value_or(""));
    answer.set("config", system_spelling(save_camera(file, options.take("camera").value_or(nullptr), {})));
}

}  // namespace

NEBULA_EXPORT(listEffects) {
    answer_call(list_effects);
}

NEBULA_EXPORT(readEffect) {
    answer_about_effect(give_effect);
}

NEBULA_EXPORT(verifyEffect) {
    answer_about_effect(give_findings);
}

NEBULA_EXPORT(studyEffect) {
    answer_about_effect(give_study);
}

NEBULA_EXPORT(saveCamera) {
    answer_call(store_camera);
}

}  // namespace nebula::wasm
