#include "libnebula/draw/view_checks.hpp"

#include "libnebula/core/usage.hpp"
#include "libnebula/core/vector.hpp"

namespace nebula {
namespace {

void check_camera(const Camera& camera) {
    require(is_finite(camera.eye) && is_finite(camera.target) && camera.eye != camera.target,
            "the camera's eye and target must be two finite points");
    require(camera.near_plane > 0 && camera.near_plane < camera.far_plane,
            "the camera's near_plane must be above 0 and less than its far_plane");
    check_range("camera.fov", camera.fov, 0.01, 179);
    check_range("camera.ortho_height", camera.ortho_height, 0, 1e300);
}

}  // namespace

void check_view(const Camera& camera, std::optional<Size> size, std::uint32_t supersample) {
    if (size) {
        check_range("size.width", size->width, 1, kLongestSide);
        check_range("size.height", size->height, 1, kLongestSide);
    }
    check_range("supersample", supersample, 1, 8);
    check_camera(camera);
}

void check_background(const std::optional<Rgb>& background) {
    if (!background) return;
    for (const double part : {background->r, background->g, background->b})
        check_range("each part of the background", part, 0, 1);
}

}  // namespace nebula
