#include "libnebula/bake/option_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/vector.hpp"

namespace nebula {
namespace {

constexpr double kLongestSeconds = 86400;
constexpr double kLongestSide = 65535;

void require(bool holds, const char* message) {
    if (!holds) fail(codes::kUsage, message);
}

// An option that is left open is in range, and NaN is not.
void check_range(std::string_view name, std::optional<double> value, double least, double most) {
    if (!value || (*value >= least && *value <= most)) return;
    fail(codes::kUsage, fmt::format("{} must be from {} to {}", name, least, most));
}

void check_camera(const Camera& camera) {
    require(is_finite(camera.eye) && is_finite(camera.target) && camera.eye != camera.target,
            "the camera's eye and target must be two finite points");
    require(camera.near_plane > 0 && camera.near_plane < camera.far_plane,
            "the camera's near_plane must be above 0 and less than its far_plane");
    check_range("camera.fov", camera.fov, 0.01, 179);
    check_range("camera.ortho_height", camera.ortho_height, 0, 1e300);
}

}  // namespace

void check_steps(std::span<const std::uint64_t> steps) {
    const bool rise = std::adjacent_find(steps.begin(), steps.end(), std::greater_equal<>()) == steps.end();
    require(!steps.empty() && rise, "steps must hold at least one step, and rise");
}

void check_picture(const PictureOptions& picture) {
    if (picture.size) {
        check_range("size.width", picture.size->width, 1, kLongestSide);
        check_range("size.height", picture.size->height, 1, kLongestSide);
    }
    check_range("supersample", picture.supersample, 1, 8);
    check_camera(picture.camera);
    if (!picture.background) return;
    require(!picture.is_transparent, "a picture with a background cannot be transparent");
    for (const double part : {picture.background->r, picture.background->g, picture.background->b})
        check_range("each part of the background", part, 0, 1);
}

void check_flipbook(const FlipbookOutputs& outputs, const FlipbookOptions& options) {
    require(outputs.sheet || !outputs.sheet_description, "sheet_description needs a sink for the sheet");
    require(outputs.sheet || outputs.animation || outputs.raw_frames || outputs.wav, "no output has a sink");
    check_picture(options.picture);
    check_range("span.start", options.span.start, 0, kLongestSeconds);
    check_range("span.frames", options.span.frames, 1, kMostFrames);
    check_range("span.fps", options.span.fps, 0.01, 1000);
    check_range("span.duration", options.span.duration, 0.001, kLongestSeconds);
    check_range("sheet.columns", options.sheet.columns, 1, kLongestSide);
    check_range("sheet.padding", options.sheet.padding, 0, 1024);
}

}  // namespace nebula
