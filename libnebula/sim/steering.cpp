#include "libnebula/sim/steering.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/core/usage.hpp"

namespace nebula {
namespace {

using Rotation = std::array<double, 4>;

double dot(const Rotation& a, const Rotation& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

// A rotation of length 0 becomes none.
Rotation with_unit_length(Rotation rotation) {
    const double size = std::sqrt(dot(rotation, rotation));
    if (size == 0) return Placement().rotation;
    for (double& part : rotation) part /= size;
    return rotation;
}

// An axis that is not stored stays as it is.
void set_vector(ParticleStore& particles, Channel x, std::size_t index, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) {
        if (double* column = particles.column(x + axis)) column[index] = value[axis];
    }
}

}  // namespace

std::uint64_t steps_in_lap(const Move& move, double dt) {
    return static_cast<std::uint64_t>(std::clamp(std::round(move.seconds / dt), 1.0, 1e15));
}

Vec3 position_on(const Move& move, double dt, std::uint64_t step) {
    const std::uint64_t lap = steps_in_lap(move, dt);
    const double angle = 2 * std::numbers::pi * static_cast<double>(step % lap) / static_cast<double>(lap);
    const Vec3 on_unit_path = move.path == Move::Path::circle ? Vec3{exact::cos(angle), exact::sin(angle), 0}
                                                              : Vec3{-exact::cos(angle), 0, 0};
    return on_unit_path * (move.size / 2);
}

// A 2D emitter's y points down. Any turn but that about z would flatten it.
Placement in_plane(const Placement& placement) {
    return {{placement.position.x, -placement.position.y, 0},
            with_unit_length({0, 0, -placement.rotation[2], placement.rotation[3]})};
}

Vec3 in_own_axes(const EmitterSpec& spec, Vec3 position) {
    return spec.is_flat ? in_plane({position}).position : position;
}

void place_newborns(const Placement& placement, Channel heading, Emitter& emitter, std::size_t first) {
    ParticleStore& particles = emitter.particles;
    const Placement own = emitter.spec->is_flat ? in_plane(placement) : placement;
    const Quaternion turn = turn_of(own);
    double* const lifts = particles.column(Channel::lift);
    for (std::size_t i = first; i < particles.size(); ++i) {
        set_vector(particles, Channel::x, i, rotated(particles.vector(Channel::x, i), turn) + own.position);
        set_vector(particles, heading, i, rotated(particles.vector(heading, i), turn));
        if (lifts != nullptr) lifts[i] = placement.position.z;
    }
}

Placement between(const Placement& from, const Placement& to, double share) {
    const double sign = dot(from.rotation, to.rotation) < 0 ? -1 : 1;
    Rotation rotation = from.rotation;
    for (std::size_t i = 0; i < rotation.size(); ++i)
        rotation[i] += (sign * to.rotation[i] - rotation[i]) * share;
    return {from.position + (to.position - from.position) * share, with_unit_length(rotation)};
}

Placement checked(Placement placement) {
    const double squared = dot(placement.rotation, placement.rotation);
    require(is_finite(placement.position) && std::isfinite(squared) && squared > 0,
            "a position must be finite, and a rotation a finite quaternion that is not 0");
    placement.rotation = with_unit_length(placement.rotation);
    return placement;
}

}  // namespace nebula
