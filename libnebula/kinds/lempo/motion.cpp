#include "libnebula/kinds/lempo/motion.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/kinds/lempo/channels.hpp"

namespace nebula::lempo {
namespace {

Vec3 turbulence_at(const Forces& forces, Vec3 at, double age) {
    const double scale = forces.turbulence_scale, phase = age * forces.turbulence_speed;
    return Vec3{exact::sin(at.y * scale + phase), exact::sin(at.z * scale * 1.3 + phase * 1.1),
                exact::sin(at.x * scale * 0.7 + phase * 0.9)} *
           forces.turbulence;
}

// About the z axis in 2D, and the y axis in 3D.
Vec3 vortex_at(double strength, Vec3 offset, bool is_3d) {
    const Vec3 around = is_3d ? Vec3{-offset.z, 0, offset.x} : Vec3{-offset.y, offset.x, 0};
    const double distance = length(around);
    return distance > 1e-6 ? around * (strength / std::max(distance, 1.0)) : Vec3{};
}

Vec3 attraction_at(const Forces& forces, Vec3 at) {
    const Vec3 towards = forces.attractor - at;
    const double distance = length(towards);
    if (!(distance > 1e-6 && distance < forces.attraction_radius)) return {};
    return towards * (forces.attraction * (1 - distance / forces.attraction_radius) / distance);
}

// A field that is off adds nothing, not even a rounding.
Vec3 field_at(const LempoEmitter& emitter, Vec3 at, double age) {
    const Forces& forces = emitter.forces;
    Vec3 sum;
    if (forces.turbulence != 0) sum = turbulence_at(forces, at, age);
    if (forces.vortex != 0) sum = sum + vortex_at(forces.vortex, at - emitter.position, emitter.is_3d);
    if (forces.attraction != 0) sum = sum + attraction_at(forces, at);
    return sum;
}

}  // namespace

void advance(const LempoEmitter& emitter, double dt, const Batch& batch) {
    const Forces& forces = emitter.forces;
    const Vec3 fall = forces.gravity * dt * (emitter.is_3d ? 1 : 0.4);
    for (std::size_t i = 0; i < batch.count; ++i) {
        const double age = batch[Channel::age][i] = exact::to_float(batch[Channel::age][i] + dt);
        if (age >= batch[Channel::life][i]) continue;
        Vec3 position = batch.vector(Channel::x, i);
        const Vec3 gathered =
            stored(stored(batch.vector(kGathered, i) + fall) + field_at(emitter, position, age) * dt);
        const double speed =
            emitter.lifecycle.at(age).within(&State::speed, &State::speed_max, batch[kSpeedRatio][i]);
        Vec3 velocity = stored(batch.vector(kDirection, i) * speed + gathered);
        position = stored(position + velocity * dt);
        // The next step overwrites this velocity, so nothing bounces. Only a record shows it.
        if (forces.floor && position.y < *forces.floor) {
            position.y = exact::to_float(*forces.floor);
            velocity = stored({velocity.x * (1 - forces.friction), -velocity.y * forces.bounce,
                               velocity.z * (1 - forces.friction)});
        }
        batch.set_vector(kGathered, i, gathered);
        batch.set_vector(Channel::vx, i, velocity);
        batch.set_vector(Channel::x, i, position);
    }
}

void work_out_appearance(const Lifecycle& lifecycle, const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Moment moment = lifecycle.at(batch[Channel::age][i]);
        const auto part = [&](std::size_t index) {
            return std::floor(moment.blend(moment.from.colour[index], moment.to.colour[index]) + 0.5) / 255;
        };
        batch.set_vector(Channel::r, i, {part(0), part(1), part(2)});
        batch[Channel::alpha][i] =
            std::clamp(moment.blend(moment.from.opacity, moment.to.opacity) / 255, 0.0, 1.0);
        batch[Channel::radius][i] =
            std::max(0.5, moment.within(&State::size, &State::size_max, batch[kSizeRatio][i]) / 2);
        batch[Channel::frame][i] = static_cast<double>(moment.shown().shape);
    }
}

}  // namespace nebula::lempo
