#include "libnebula/inspect/shared_camera.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/draw/view.hpp"

namespace nebula {
namespace {

double distance_to_target(const Camera& camera) {
    const Vec3 offset = camera.eye - camera.target;
    return std::sqrt(dot(offset, offset));
}

// In world units, at the target.
double half_view_height(const Camera& camera) {
    return camera.ortho_height ? *camera.ortho_height / 2
                               : distance_to_target(camera) * tan_of_half(camera.fov);
}

// Where a view's two sides cross the plane through the origin that faces the camera.
struct ViewRange {
    void include(double across, double reach) {
        low = std::min(low, across - reach);
        high = std::max(high, across + reach);
    }

    double middle() const { return (low + high) / 2; }
    double half() const { return (high - low) / 2; }

    double low = HUGE_VAL;
    double high = -HUGE_VAL;
};

}  // namespace

Camera camera_for_both(const Camera& one, const Camera& other, Size size) {
    Camera both = half_view_height(one) >= half_view_height(other) ? one : other;
    const ViewAxes axes(both.eye - both.target);
    const double aspect = static_cast<double>(size.width) / size.height;
    const double slope = both.ortho_height ? 0 : tan_of_half(both.fov);
    ViewRange across, up;
    for (const Camera& camera : {one, other}) {
        // Seen from another direction, what a camera frames is taken to be as deep as it is high.
        const bool is_turned = dot(ViewAxes(camera.eye - camera.target).back, axes.back) < 0.999;
        const double half = half_view_height(camera);
        const double towards_eye = dot(camera.target, axes.back) + (is_turned ? half : 0);
        across.include(dot(camera.target, axes.right), (half + slope * towards_eye) * aspect);
        up.include(dot(camera.target, axes.up), half + slope * towards_eye);
    }
    // The margin of a small view comes to less than a pixel of the shared one.
    constexpr double kMargin = 1.03;
    const double half = kMargin * std::max(up.half(), across.half() / aspect);
    const double eye =
        slope > 0 ? half / slope : std::max(dot(one.eye, axes.back), dot(other.eye, axes.back));
    const Vec3 centre = axes.right * across.middle() + axes.up * up.middle();
    const double moved_back = std::abs(eye - dot(both.eye, axes.back));
    both.target = centre + axes.back * dot(both.target, axes.back);
    both.eye = centre + axes.back * eye;
    if (both.ortho_height) both.ortho_height = 2 * half;
    both.near_plane = std::min(one.near_plane, other.near_plane);
    both.far_plane = std::max(one.far_plane, other.far_plane) + moved_back;
    return both;
}

}  // namespace nebula
