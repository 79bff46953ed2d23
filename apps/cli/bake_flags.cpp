#include "apps/cli/bake_flags.hpp"

namespace nebula::cli {
namespace {

constexpr double kLongestSeconds = 86400;

// Two of frames, fps and duration fix the third, so the config gives only as many as the flags leave room
// for.
void apply_span(const Config::Span& given, SpanOptions& span) {
    const auto fill = [&](auto& setting, const auto& value) {
        const int fixed = span.frames.has_value() + span.fps.has_value() + span.duration.has_value();
        if (!setting && fixed < 2) setting = value;
    };
    fill(span.duration, given.duration);
    fill(span.fps, given.fps);
    fill(span.frames, given.frames);
    if (!span.start) span.start = given.start;
}

}  // namespace

AlphaKind parse_alpha(const std::string& text) {
    return parse_named<AlphaKind>(
        text, {{"straight", AlphaKind::straight}, {"premultiplied", AlphaKind::premultiplied}});
}

ImageFormat parse_image_format(const std::string& text) {
    return parse_named<ImageFormat>(text, {{"png", ImageFormat::png}, {"webp", ImageFormat::webp}});
}

void declare_frame(CommandLine& command, PictureOptions& picture, const std::string& usual) {
    command.option("--size", "WxH|auto",
                   "The size of one frame; auto has the effect's proportions (" + usual + ")",
                   [&](const std::string& text) {
                       picture.takes_proportions = text == "auto";
                       if (text != "auto") picture.size = parse_size(text);
                   });
    command.option("--supersample", "N",
                   "Average N by N samples in each pixel, for smoother edges and sparks (1)",
                   [&](const std::string& text) { picture.supersample = parse_small(text, 1, 8); });
}

void declare_framing(CommandLine& command, PictureOptions& picture, const std::string& usual_fit) {
    command.option("--view", "front|side|top", "Where an automatic camera looks from (it chooses)",
                   [&](const std::string& text) {
                       picture.direction = parse_named<Direction>(
                           text,
                           {{"front", Direction::front}, {"side", Direction::side}, {"top", Direction::top}});
                   });
    command.option(
        "--fit", "PERCENT", "Frame this share of the light, and fade the edges (" + usual_fit + ")",
        [&](const std::string& text) {
            picture.fit = parse_number(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)), 50, 100);
        });
    command.option("--fade", "PIXELS", "Fade the edges of a placed camera's frames (0)",
                   [&](const std::string& text) { picture.fade = parse_small(text, 0, 65535); });
}

void declare_span(CommandLine& command, SpanOptions& span) {
    command.group("Flipbooks (any two of --frames, --fps and --duration fix the third)");
    command.option("--start", "SECONDS",
                   "When it begins (at the first particle; after warming up if endless)",
                   [&](const std::string& text) { span.start = parse_number(text, 0, kLongestSeconds); });
    command.option("--frames", "N", "How many frames (64, or what a one-shot effect needs)",
                   [&](const std::string& text) { span.frames = parse_small(text, 1, kMostFrames); });
    command.option("--fps", "N", "Frames a second. Each shows the step nearest its time (30)",
                   [&](const std::string& text) { span.fps = parse_number(text, 0.01, 1000); });
    command.option(
        "--duration", "SECONDS", "How long it lasts (a one-shot effect's whole length)",
        [&](const std::string& text) { span.duration = parse_number(text, 0.001, kLongestSeconds); });
}

void settle_framing(const CommandLine& command, PictureOptions& picture) {
    settle_camera(command, picture);
    const bool is_placed = picture.framing == Framing::as_given;
    const bool asks_to_frame = command.was_given("--view") || command.was_given("--fit") ||
                               (command.was_given("--size") && picture.takes_proportions);
    if (asks_to_frame && is_placed)
        fail_usage("--view, --fit and --size auto are for an automatic camera, not a placed one");
    if (asks_to_frame) picture.framing = Framing::automatic;
}

void apply_bake_config(const CommandLine& command, const Config& config, SystemOptions& system,
                       PictureOptions& picture, SpanOptions& span) {
    if (config.look && !command.was_given("--look")) system.look = *config.look;
    if (!system.move) system.move = config.move;
    if (!picture.direction) picture.direction = config.direction;
    if (config.fit && !command.was_given("--fit")) picture.fit = config.fit;
    if (!picture.size) picture.size = config.size;
    if (config.view) apply_view(command, *config.view, picture);
    if (config.span) apply_span(*config.span, span);
    if (config.span && !command.was_given("--loop")) span.loop = config.span->loop;
    if (config.span && config.span->has_loop) span.loops_if_endless = false;
    require_for(command, {"--fade"}, picture.framing == Framing::as_given,
                "a placed camera; --fit chooses its own fading");
    check_camera(picture.camera);
}

}  // namespace nebula::cli
