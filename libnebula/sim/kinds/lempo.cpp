// Lempo's browser engine, with its roundings. A pool holds at most 4,000 particles, so plain loops will do.
#include <algorithm>
#include <utility>

#include "libnebula/sim/kinds/kinds.hpp"
#include "libnebula/sim/kinds/lempo_births.hpp"
#include "libnebula/sim/kinds/lempo_channels.hpp"

namespace nebula {
namespace {

using namespace lempo;

class LempoDriver : public Driver {
public:
    LempoDriver(const EmitterSpec& spec, const Seat& seat)
        : emitter_(*spec.lempo),
          index_(seat.index),
          dt_(seat.dt),
          random_(seat.seed),
          attempts_left_(spec.outlook->emits
                             ? emitter_.mode == Mode::infinite ? kEndless : std::ceil(emitter_.reservoir)
                             : 0),
          set_up_([this, origin = spec.position](const Batch& batch, const Body&) {
              set_up_newborns(emitter_, origin, random_, batch);
          }) {}

    // An attempt on a full pool is spent all the same.
    void emit(const GiveBirth& give_birth) override {
        owed_ += emitter_.flow * dt_;
        const double attempts =
            emitter_.mode == Mode::burst ? attempts_left_ : std::min(std::floor(owed_), attempts_left_);
        if (!(attempts > 0)) return;
        owed_ -= attempts;
        attempts_left_ -= attempts;
        give_birth({index_, attempts, {&set_up_, 1}});
    }

    bool may_emit() const override { return attempts_left_ > 0; }

private:
    const LempoSpec& emitter_;
    std::size_t index_;
    double dt_;
    Random random_;
    double owed_ = 0;
    double attempts_left_;
    SpawnModule set_up_;
};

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
Vec3 field_at(const EmitterSpec& spec, Vec3 at, double age) {
    const Forces& forces = spec.lempo->forces;
    Vec3 sum;
    if (forces.turbulence != 0) sum = turbulence_at(forces, at, age);
    if (forces.vortex != 0) sum = sum + vortex_at(forces.vortex, at - spec.position, spec.lempo->is_3d);
    if (forces.attraction != 0) sum = sum + attraction_at(forces, at);
    return sum;
}

void advance(const EmitterSpec& spec, double dt, const Batch& batch) {
    const LempoSpec& emitter = *spec.lempo;
    const Forces& forces = emitter.forces;
    const Vec3 fall = forces.gravity * dt * (emitter.is_3d ? 1 : 0.4);
    for (std::size_t i = 0; i < batch.count; ++i) {
        const double age = batch[Channel::age][i] = exact::to_float(batch[Channel::age][i] + dt);
        if (age >= batch[Channel::life][i]) continue;
        Vec3 position = batch.vector(Channel::x, i);
        const Vec3 gathered =
            stored(stored(batch.vector(kGathered, i) + fall) + field_at(spec, position, age) * dt);
        const double speed =
            emitter.timeline.at(age).within(&State::speed, &State::speed_max, batch[kSpeedRatio][i]);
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

void work_out_looks(const lempo::Timeline& timeline, const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Moment moment = timeline.at(batch[Channel::age][i]);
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

// Lempo visits its pool from the last slot to the first, and moves the last particle into each gap.
class SlotKeeper {
public:
    explicit SlotKeeper(std::size_t capacity) : occupants_(capacity) {}

    void operator()(Emitter& emitter, std::span<const std::uint32_t> dying) {
        double* const slots = emitter.particles.column(kSlot);
        std::size_t size = emitter.particles.size();
        for (std::size_t i = 0; i < size; ++i) occupants_[static_cast<std::size_t>(slots[i])] = i;
        for (std::size_t slot = size; slot-- > 0;) {
            if (!std::binary_search(dying.begin(), dying.end(), occupants_[slot])) continue;
            occupants_[slot] = occupants_[--size];
            slots[occupants_[slot]] = static_cast<double>(slot);
        }
    }

private:
    std::vector<std::size_t> occupants_;
};

}  // namespace

std::unique_ptr<Driver> compile_lempo(Node& node, const Seat& seat) {
    using enum Channel;
    const EmitterSpec& spec = node.spec;
    Program& program = node.program;
    for (const Channel channel : {life, kSizeRatio, kSpeedRatio, kSlot}) program.layout.store(channel);
    for (const Channel channel : {kDirection, kGathered}) program.layout.store_vector(channel);
    for (const Channel channel : {r, g, b, alpha, radius, frame}) program.layout.make_temporary(channel);
    program.update.push_back({[&spec, dt = seat.dt](const Batch& batch) { advance(spec, dt, batch); }});
    program.look.push_back({[&spec](const Batch& batch) { work_out_looks(spec.lempo->timeline, batch); }});
    program.has_costly_update = true;
    node.death.emplace_back(SlotKeeper(spec.lempo->capacity));
    return std::make_unique<LempoDriver>(spec, seat);
}

}  // namespace nebula
