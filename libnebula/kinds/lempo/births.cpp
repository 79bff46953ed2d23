#include "libnebula/kinds/lempo/births.hpp"

#include <cmath>
#include <numbers>

#include "libnebula/kinds/lempo/channels.hpp"

namespace nebula::lempo {
namespace {

double radians(double degrees) {
    return degrees * std::numbers::pi / 180;
}

Vec3 heading(double angle) {
    return {exact::cos(angle), exact::sin(angle), 0};
}

double any_angle(Random& random) {
    return random.next() * std::numbers::pi * 2;
}

Vec3 turned(Vec3 point, double degrees) {
    const Vec3 turn = heading(radians(degrees));
    return {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x, point.z};
}

Vec3 in_disc(const Zone& zone, Random& random) {
    const Vec3 direction = heading(any_angle(random));
    return direction * (zone.is_edge ? zone.radius : std::sqrt(random.next()) * zone.radius);
}

Vec3 in_ball(const Zone& zone, Random& random) {
    const Vec3 around = heading(any_angle(random));
    const double height = 2 * random.next() - 1;
    const double distance = zone.radius * exact::cbrt(random.next());
    const double across = distance * std::sqrt(1 - height * height);
    return {across * around.x, distance * height, across * around.y};
}

Vec3 point_in_zone(const Zone& zone, bool is_3d, Random& random) {
    const auto along = [&](double side) { return (random.next() - 0.5) * side; };
    if (zone.kind == Zone::Kind::point) return {};
    if (zone.kind == Zone::Kind::round)
        return is_3d ? in_ball(zone, random) : turned(in_disc(zone, random), zone.rotation);
    if (zone.kind == Zone::Kind::line) return turned({along(zone.length), 0, 0}, zone.rotation);
    if (is_3d || !zone.is_edge)
        return turned({along(zone.size.x), along(zone.size.y), is_3d ? along(zone.size.z) : 0},
                      zone.rotation);
    const Vec3 corner{zone.size.x / 2, zone.size.y / 2, 0};
    return turned(around_rectangle(zone.size.x, zone.size.y, random.next()) - corner, zone.rotation);
}

Vec3 direction_in_fan(const LempoEmitter& emitter, Random& random) {
    return heading(radians(emitter.azimuth + (random.next() * 2 - 1) * (emitter.spread / 2)));
}

// Through a disc one unit along the axis, so a spread of 360 degrees is a straight beam.
Vec3 direction_in_cone(const LempoEmitter& emitter, Random& random) {
    const Vec3 level = heading(radians(emitter.azimuth)), raised = heading(radians(emitter.elevation));
    const Vec3 axis{raised.x * level.x, raised.y, raised.x * level.y};
    const Vec3 side = normalized(cross(axis, std::abs(axis.y) > 0.95 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    const Vec3 around = heading(any_angle(random));
    const Vec3 offset = around * (exact::tan(radians(emitter.spread / 2)) * std::sqrt(random.next()));
    return normalized(axis + side * offset.x + cross(axis, side) * offset.y);
}

}  // namespace

void set_up_newborns(const LempoEmitter& emitter, Random& random, const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        const double life = batch[Channel::life][i] =
            exact::to_float(emitter.lifecycle.seconds * (0.9 + random.next() * 0.2));
        batch[kSizeRatio][i] = exact::to_float(random.next());
        batch[kSpeedRatio][i] = exact::to_float(random.next());
        batch[kSlot][i] = static_cast<double>(batch.first + i);

        Vec3 direction = emitter.is_3d ? Vec3{} : direction_in_fan(emitter, random);
        Vec3 position = emitter.position + point_in_zone(emitter.zone, emitter.is_3d, random);
        if (emitter.is_3d) direction = direction_in_cone(emitter, random);
        if (emitter.is_reversed) {
            // In 3D it starts where it would have ended. In 2D Lempo starts it on the other side.
            const double speed =
                emitter.lifecycle.at(0).within(&State::speed, &State::speed_max, batch[kSpeedRatio][i]);
            position = position + direction * (emitter.is_3d ? speed * life : -speed * life);
            direction = Vec3{} - direction;
        }
        batch.set_vector(Channel::x, i, stored(position));
        batch.set_vector(kDirection, i, stored(direction));
    }
}

}  // namespace nebula::lempo
