#include "apps/step/settings.hpp"

namespace nebula::cli {
namespace {

// The flags have already chosen `picture.framing` if they say anything about it.
void apply_view(const CommandLine& command, const Config::View& view, PictureOptions& picture) {
    const auto is_open = [&](const char* flag) { return !command.was_given(flag); };
    if (picture.framing == Framing::usual) picture.framing = view.framing;
    Camera& camera = picture.camera;
    const bool is_placed = picture.framing == Framing::as_given;
    if (is_placed && is_open("--camera")) camera.eye = view.camera.eye;
    if (is_placed && is_open("--look-at")) camera.target = view.camera.target;
    if (is_open("--fov")) camera.fov = view.camera.fov;
    if (is_open("--near")) camera.near_plane = view.camera.near_plane;
    if (is_open("--far")) camera.far_plane = view.camera.far_plane;
    if (!view.camera.ortho_height || !is_open("--ortho") || !is_open("--fov")) return;
    // An automatic camera finds its own height, and a placed one cannot do without.
    if (!is_placed) camera.ortho_height = 0;
    if (is_placed && view.camera.ortho_height != 0) camera.ortho_height = view.camera.ortho_height;
}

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

void apply_config(const CommandLine& command, const Config& config, StepOptions& options) {
    options.system.target = target_of(config);
    if (!options.draws()) return;
    if (config.look && !command.was_given("--look")) options.system.look = *config.look;
    if (!options.picture.size) options.picture.size = config.size;
    if (config.view) apply_view(command, *config.view, options.picture);
    if (config.span) apply_span(*config.span, options.span);
    if (config.span && !command.was_given("--loop")) options.span.loop = config.span->loop;
    check_camera(options.picture.camera);
}

}  // namespace nebula::cli
