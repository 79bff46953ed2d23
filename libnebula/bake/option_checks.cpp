#include "libnebula/bake/option_checks.hpp"

#include <algorithm>
#include <functional>

#include "libnebula/core/usage.hpp"
#include "libnebula/draw/view_checks.hpp"
#include "nebula/variant.hpp"

namespace nebula {
namespace {

constexpr double kLongestSeconds = 86400;

}  // namespace

void check_steps(std::span<const std::uint64_t> steps) {
    const bool rise = std::adjacent_find(steps.begin(), steps.end(), std::greater_equal<>()) == steps.end();
    require(!steps.empty() && rise, "steps must hold at least one step, and rise");
}

void check_picture(const PictureOptions& picture) {
    check_view(picture.camera, picture.size, picture.supersample);
    require(!picture.background || !picture.is_transparent,
            "a picture with a background cannot be transparent");
    check_background(picture.background);
    check_range("picture.fit", picture.fit, 50, 100);
    check_range("picture.fade", picture.fade, 0, kLongestSide);
    check_range("picture.hue", picture.hue, -kMostHue, kMostHue);
    if (picture.shared_frame) check_view(picture.shared_frame->camera, picture.shared_frame->size, 1);
}

bool has_pictures(const FlipbookOutputs& outputs) {
    return outputs.sheet || outputs.animation || outputs.raw_frames || outputs.numbered_frames;
}

void check_flipbook(const FlipbookOutputs& outputs, const FlipbookOptions& options) {
    require(outputs.sheet || !outputs.sheet_description, "sheet_description needs a sink for the sheet");
    require(has_pictures(outputs) || outputs.wav, "no output has a sink");
    check_flipbook(options);
}

void check_flipbook(const FlipbookOptions& options) {
    check_picture(options.picture);
    check_range("span.start", options.span.start, 0, kLongestSeconds);
    check_range("span.frames", options.span.frames, 1, kMostFrames);
    check_range("span.fps", options.span.fps, 0.01, 1000);
    check_range("span.duration", options.span.duration, 0.001, kLongestSeconds);
    check_range("span.speed", options.span.speed, kLeastFactor, kMostFactor);
    check_range("sheet.columns", options.sheet.columns, 1, kLongestSide);
    check_range("sheet.padding", options.sheet.padding, 0, 1024);
}

}  // namespace nebula
