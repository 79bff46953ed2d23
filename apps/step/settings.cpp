#include "apps/step/settings.hpp"

#include "apps/cli/view_flags.hpp"

namespace nebula::cli {
namespace {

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
