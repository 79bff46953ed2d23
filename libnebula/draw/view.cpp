#include "libnebula/draw/view.hpp"

#include <numbers>

#include "libnebula/core/exact_math.hpp"

namespace nebula {

ViewAxes::ViewAxes(Vec3 towards_eye, Vec3 upright)
    : back(towards_eye == Vec3{} ? Vec3{0, 0, 1} : normalized(towards_eye)) {
    // Looking straight up or down, three leans a little towards +z.
    if (cross(upright, back) == Vec3{}) back = normalized(back + Vec3{0, 0, 0.0001});
    right = normalized(cross(upright, back));
    up = cross(back, right);
}

double tan_of_half(double degrees) {
    return exact::tan(std::numbers::pi / 180 * 0.5 * degrees);
}

View::View(const Camera& camera, Size size, std::uint32_t samples)
    : camera_(camera),
      size_(size),
      samples_(samples),
      axes_(camera.eye - camera.target),
      pixels_per_unit_(size.height / camera.ortho_height.value_or(2 * tan_of_half(camera.fov))) {
    const double range = camera.far_plane - camera.near_plane;
    const double slope = -(is_perspective() ? camera.far_plane + camera.near_plane : 2) / range;
    const double intercept = -(is_perspective() ? 2 * camera.far_plane * camera.near_plane
                                                : camera.far_plane + camera.near_plane) /
                             range;
    sort_axis_ = axes_.back * slope;
    sort_offset_ = slope * -dot(axes_.back, camera.eye) + intercept;
}

View::Point View::project(Vec3 position) const {
    const Vec3 offset = position - camera_.eye;
    const double depth = -dot(offset, axes_.back);
    const double scale = is_perspective() ? pixels_per_unit_ / depth : pixels_per_unit_;
    return {size_.width / 2.0 + dot(offset, axes_.right) * scale,
            size_.height / 2.0 - dot(offset, axes_.up) * (camera_.is_y_down ? -scale : scale), depth, scale};
}

}  // namespace nebula
