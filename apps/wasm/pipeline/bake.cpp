// bake() of the npm package.
#include <fmt/core.h>
#include <nebula/bake.hpp>

#include <map>

#include "apps/wasm/pipeline/source.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/json_writer.hpp"

namespace nebula::wasm {
namespace {

// These options are written, and read, as they are in nebula.config.json.
FlipbookOptions take_settings(Options& options) {
    Json settings = Json::object();
    for (const char* name : {"size", "camera", "view", "fit", "span", "move", "look", "target", "three"}) {
        if (std::optional<Json> value = options.take(name)) set_member(settings, name, std::move(*value));
    }
    const Config config = read_settings(settings);
    const Config::View view = config.view.value_or(Config::View());
    const Config::Span span = config.span.value_or(Config::Span());
    return {.system = {.seed = options.seed(),
                       .look = config.look.value_or(Look()),
                       .target = target_of(config),
                       .move = config.move},
            .picture = {.size = config.size,
                        .camera = view.camera,
                        .framing = view.framing,
                        .direction = config.direction,
                        .fit = config.fit},
            .span = {span.start, span.frames, span.fps, span.duration, span.loop}};
}

void take_picture(Options& options, PictureOptions& picture) {
    if (const std::optional<std::string> background = options.text("background")) {
        picture.is_transparent = background == "transparent";
        picture.background = read_colour(*background);
        if (!picture.background && !picture.is_transparent)
            fail(codes::kUsage,
                 fmt::format("the option background is {}, which is no colour", quote(*background)));
    }
    if (options.choice("alpha", {"straight", "premultiplied"}) == "premultiplied")
        picture.alpha = AlphaKind::premultiplied;
    picture.supersample = static_cast<std::uint32_t>(options.whole("supersample", 1, 8).value_or(1));
    picture.takes_proportions = options.flag("autoSize").value_or(false);
    if (picture.framing == Framing::as_given &&
        (picture.direction || picture.fit || picture.takes_proportions))
        fail(codes::kUsage,
             "the options view, fit and autoSize are for an automatic camera, not a placed one");
}

void take_variant(Options& options, FlipbookOptions& flipbook) {
    flipbook.picture.hue = options.number("hue", -kMostHue, kMostHue).value_or(0);
    flipbook.span.speed = options.number("speed", kLeastFactor, kMostFactor).value_or(1);
    flipbook.system.density = options.number("density", kLeastFactor, kMostFactor).value_or(1);
}

void take_sheet(Options& options, SheetOptions& sheet) {
    if (const auto columns = options.whole("columns", 1, 65535))
        sheet.columns = static_cast<std::uint32_t>(*columns);
    sheet.padding = static_cast<std::uint32_t>(options.whole("padding", 0, 1024).value_or(0));
    sheet.power_of_two = options.flag("powerOfTwo").value_or(false);
    sheet.image_name = options.text("imageName").value_or(sheet.image_name);
}

void bake_source(Options& options, Answer& answer) {
    FlipbookOptions flipbook = take_settings(options);
    take_picture(options, flipbook.picture);
    take_variant(options, flipbook);
    take_sheet(options, flipbook.sheet);

    std::map<std::string, std::string> files;
    const auto file = [&](const char* name) -> ByteSink {
        return [&bytes = files[name]](std::string_view more) { bytes += more; };
    };
    FlipbookOutputs outputs{.sheet = file("png"), .sheet_description = file("description")};
    if (const std::optional<std::string> format = options.choice("animation", {"webp", "gif"})) {
        flipbook.animation_format = format == "gif" ? AnimationFormat::gif : AnimationFormat::webp;
        outputs.animation = file("animation");
    }
    if (options.flag("sound").value_or(false)) outputs.wav = file("wav");

    const Document document = read_source(options);
    flipbook.system.limits = document.limits();
    const Effect effect(document, {.target = flipbook.system.target});
    answer.add_diagnostics(document.warnings());
    answer.add_diagnostics(effect.warnings());
    answer.add_diagnostics(prepare_drawing(effect, flipbook.system));
    answer.add_diagnostics(bake_flipbook(effect, outputs, flipbook).warnings);
    for (const auto& [name, bytes] : files) answer.add_file(name, bytes);
}

}  // namespace

NEBULA_EXPORT(bake) {
    answer_function(bake_source);
}

}  // namespace nebula::wasm
