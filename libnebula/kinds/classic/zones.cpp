// Where in a zone a particle is born. The order of the draws is part of the result.
#include <cmath>
#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/kinds/classic/span.hpp"
#include "libnebula/kinds/classic/zone.hpp"
#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::classic {
namespace {

// Unlike the sphere, the zones that are round about the y axis use the true pi.
constexpr double kFullTurn = std::numbers::pi * 2;

Block draw_between(const Batch& batch, double from, double to) {
    Block values;
    kernels::draw(batch[Channel::random], batch.count, from, to, values.data());
    return values;
}

template <typename Offset>
void place(const Zone& zone, const Batch& batch, const Offset& offset_of) {
    for (std::size_t i = 0; i < batch.count; ++i) batch.set_vector(Channel::x, i, zone.origin + offset_of(i));
}

void in_box(const Zone& zone, const Batch& batch) {
    const Block x = draw_between(batch, -0.5, 0.5);
    const Block y = draw_between(batch, -0.5, 0.5);
    const Block z = draw_between(batch, -0.5, 0.5);
    place(zone, batch, [&](std::size_t i) {
        return Vec3{x[i] * zone.extent.x, y[i] * zone.extent.y, z[i] * zone.extent.z};
    });
}

void on_line(const Zone& zone, const Batch& batch) {
    const Block along = draw_between(batch, 0, 1);
    place(zone, batch, [&](std::size_t i) { return (zone.extent - zone.origin) * along[i]; });
}

void on_mesh(const Zone& zone, const Batch& batch) {
    const Block index = draw_between(batch, 0, static_cast<double>(zone.vertices.size()));
    place(zone, batch, [&](std::size_t i) { return zone.vertices[static_cast<std::size_t>(index[i])]; });
}

void at_point(const Zone& zone, const Batch& batch) {
    place(zone, batch, [](std::size_t) { return Vec3{}; });
}

void in_sphere(const Zone& zone, const Batch& batch) {
    const Block r = draw_between(batch, 0, zone.radius);
    const Angles polar(batch, kBrowserPi);
    const Angles around(batch, kBrowserPi * 2);
    place(zone, batch, [&](std::size_t i) {
        return Vec3{r[i] * polar.sin[i] * around.cos[i], r[i] * around.sin[i] * polar.sin[i],
                    r[i] * polar.cos[i]};
    });
}

void on_ring(const Zone& zone, const Batch& batch) {
    const Block squared =
        draw_between(batch, zone.inner_radius * zone.inner_radius, zone.radius * zone.radius);
    const Angles around(batch, kFullTurn);
    place(zone, batch, [&](std::size_t i) {
        const double r = std::sqrt(squared[i]);
        return Vec3{r * around.cos[i], 0, r * around.sin[i]};
    });
}

void in_cone(const Zone& zone, const Batch& batch) {
    const Block volume = draw_between(batch, 0, 1);
    const Block area = draw_between(batch, 0, 1);
    const Angles around(batch, kFullTurn);
    place(zone, batch, [&](std::size_t i) {
        const double up = exact::cbrt(volume[i]);
        const double r = std::sqrt(area[i]) * (up * zone.radius);
        return Vec3{r * around.cos[i], up * zone.height, r * around.sin[i]};
    });
}

void in_cylinder(const Zone& zone, const Batch& batch) {
    const Block area = draw_between(batch, 0, 1);
    const Angles around(batch, kFullTurn);
    const Block up = draw_between(batch, -0.5, 0.5);
    place(zone, batch, [&](std::size_t i) {
        const double r = std::sqrt(area[i]) * zone.radius;
        return Vec3{r * around.cos[i], up[i] * zone.height, r * around.sin[i]};
    });
}

void sample(const Zone& zone, const Batch& batch) {
    switch (zone.kind) {
        case ZoneKind::box:
            return in_box(zone, batch);
        case ZoneKind::line:
            return on_line(zone, batch);
        case ZoneKind::mesh:
            return on_mesh(zone, batch);
        case ZoneKind::point:
            return at_point(zone, batch);
        case ZoneKind::sphere:
            return in_sphere(zone, batch);
        case ZoneKind::ring:
        case ZoneKind::disc:
            return on_ring(zone, batch);
        case ZoneKind::cone:
            return in_cone(zone, batch);
        case ZoneKind::cylinder:
            return in_cylinder(zone, batch);
    }
}

}  // namespace

SpawnModule place_in(const Zone& zone) {
    return [&zone](const Batch& batch, const Origin&) {
        // The browser draws once to choose among its zones, though JSON can give it only one.
        kernels::skip_draw(batch[Channel::random], batch.count);
        sample(zone, batch);
    };
}

}  // namespace nebula::classic
