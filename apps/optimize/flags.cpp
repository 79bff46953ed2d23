#include "apps/optimize/flags.hpp"

#include "apps/cli/page.hpp"
#include "apps/cli/view_flags.hpp"

namespace nebula::cli {

void declare_optimize_flags(CommandLine& command, OptimizeFlags& flags) {
    declare_export_flags(command, flags.exporting);
    command.option("--quality", "DB|lossless",
                   "The least PSNR of any frame, over its lit pixels; 40 is hard to tell apart (lossless)",
                   [&](const std::string& text) { flags.quality = read_quality(text); });
    command.list("--formats", "webp,png", "What a texture may become (both)", [&](const std::string& name) {
        const auto format = parse_named<bool ImageFormats::*>(
            to_lower(trim(name)), {{"webp", &ImageFormats::webp}, {"png", &ImageFormats::png}});
        ImageFormats formats = flags.formats.value_or(ImageFormats{false, false});
        formats.*format = true;
        flags.formats = formats;
    });
    command.option("--html", "FILE", "Write a page with the pictures side by side",
                   [&](const std::string& text) { flags.html = parse_page_path(text); });
    command.offer_depfile();
    command.group("How the effect is seen, for --quality and --html");
    command.option("--size", "WxH", "The size of the picture (1080x1080)",
                   [&](const std::string& text) { flags.picture.size = parse_size(text); });
    declare_look(command, flags.look);
    command.offer_target();
    declare_camera(command, flags.picture, "auto");
}

void settle_optimize_flags(const CommandLine& command, OptimizeFlags& flags) {
    settle_camera(command, flags.picture);
    if (flags.html == "-") fail_usage("--html names a file, so it cannot be -");
    if (flags.html && flags.exporting.target &&
        identity_of(*flags.html) == identity_of(*flags.exporting.target))
        fail_usage("two outputs would both go to " + flags.html->string());
}

OptimizeInput input_for(const OpenedEffect& effect, const CommandLine& command, const OptimizeFlags& flags) {
    const Config& config = effect.config;
    PictureOptions picture = flags.picture;
    if (config.view) apply_view(command, *config.view, picture);
    check_camera(picture.camera);

    Viewing viewing = viewing_of(config);
    viewing.size = picture.size.value_or(viewing.size);
    viewing.camera = picture.camera;
    viewing.framing = picture.framing;
    if (command.was_given("--look")) viewing.look = flags.look;
    return {effect.document, flags.quality.value_or(config.quality.value_or(kLossless)), viewing};
}

}  // namespace nebula::cli
