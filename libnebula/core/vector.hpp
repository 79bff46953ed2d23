// The order of operations is three.js's, so that results agree with the browser's to the last bit.
#pragma once

#include <cmath>

#include "nebula/camera.hpp"

namespace nebula {

inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator*(Vec3 a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
inline double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}
inline bool is_finite(Vec3 a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

// A vector with no length stays as it is.
inline Vec3 normalized(Vec3 a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

// The point that lies `share` of the way round a rectangle, from its corner at the origin and first along x.
inline Vec3 around_rectangle(double width, double height, double share) {
    const double way = share * (2 * (width + height));
    if (way < width) return {way, 0, 0};
    if (way < width + height) return {width, way - width, 0};
    if (way < 2 * width + height) return {width - (way - width - height), height, 0};
    return {0, height - (way - 2 * width - height), 0};
}

struct Quaternion {
    Vec3 axis;
    double w = 1;
};

inline Quaternion turn_of(const Placement& placement) {
    const auto [x, y, z, w] = placement.rotation;
    return {{x, y, z}, w};
}

inline Vec3 rotated(Vec3 v, const Quaternion& q) {
    const Vec3 t = cross(q.axis, v) * 2;
    return {v.x + q.w * t.x + q.axis.y * t.z - q.axis.z * t.y,
            v.y + q.w * t.y + q.axis.z * t.x - q.axis.x * t.z,
            v.z + q.w * t.z + q.axis.x * t.y - q.axis.y * t.x};
}

}  // namespace nebula
