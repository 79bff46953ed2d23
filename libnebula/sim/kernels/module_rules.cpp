// The update modules. Arithmetic is in doubles and each store rounds to a float, as in ExoJS.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/sim/kernels/module_rules.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/sim/kernels/simd-inl.hpp"
#include "libnebula/sim/kinds/module_channels.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::kernels::HWY_NAMESPACE {

using namespace modules;

struct V2 {
    V x, y;
};

// The two columns of a position or a velocity.
class Columns2 {
public:
    HWY_INLINE Columns2(const Batch& batch, Channel x) : x_(batch[x]), y_(batch[x + 1]) {}

    HWY_INLINE V2 at(std::size_t i) const { return {load(x_ + i), load(y_ + i)}; }
    HWY_INLINE V2 from(Point centre, std::size_t i) const {
        return {load(x_ + i) - all(centre.x), load(y_ + i) - all(centre.y)};
    }
    HWY_INLINE void add(std::size_t i, V x, V y) const { set(i, load(x_ + i) + x, load(y_ + i) + y); }
    HWY_INLINE void multiply(std::size_t i, V factor) const {
        set(i, load(x_ + i) * factor, load(y_ + i) * factor);
    }

private:
    HWY_INLINE void set(std::size_t i, V x, V y) const {
        store(as_float(x), x_ + i);
        store(as_float(y), y_ + i);
    }

    double *x_, *y_;
};

HWY_INLINE V length_of(V2 v) {
    return hn::Sqrt(v.x * v.x + v.y * v.y);
}

HWY_INLINE V unit_clamped(V value) {
    return hn::Min(hn::Max(value, all(0)), all(1));
}

HWY_INLINE V sample(const Curve& curve, V t) {
    V start = all(0), span = all(1), from = all(0), rise = all(0);
    for (std::size_t i = 1; i < curve.keys.size(); ++i) {
        const Curve::Key a = curve.keys[i - 1], b = curve.keys[i];
        const auto is_past = t > all(a.t);
        start = hn::IfThenElse(is_past, all(a.t), start);
        span = hn::IfThenElse(is_past, all(b.t - a.t), span);
        from = hn::IfThenElse(is_past, all(a.value), from);
        rise = hn::IfThenElse(is_past, all(b.value - a.value), rise);
    }
    const Curve::Key first = curve.keys.front(), last = curve.keys.back();
    const V inside = hn::IfThenElse(t >= all(last.t), all(last.value), from + rise * ((t - start) / span));
    return hn::IfThenElse(t > all(first.t), inside, all(first.value));
}

HWY_INLINE V progress(const Batch& batch, std::size_t i) {
    return load(batch[Channel::age] + i) / load(batch[Channel::life] + i);
}

// A particle that was born of a death may not have had a step yet, and then still has its looks from birth.
HWY_INLINE void show(const Batch& batch, Channel look, std::size_t i, V value) {
    store(hn::IfThenElse(load(batch[Channel::age] + i) > all(0), value, load(batch[look] + i)),
          batch[look] + i);
}

HWY_INLINE V whole_255ths(V levels) {
    return hn::Trunc(levels) / all(255);
}

HWY_INLINE void paint(const Batch& batch, std::size_t i, const Gradient& gradient, V t) {
    const V alpha = sample(gradient[3], t);
    for (int part = 0; part < 3; ++part) {
        const V level = sample(gradient[static_cast<std::size_t>(part)], t);
        show(batch, Channel::r + part, i, hn::IfThenZeroElse(alpha == all(0), whole_255ths(level)));
    }
    show(batch, Channel::alpha, i, whole_255ths(alpha * all(255)));
}

void run(const Batch& batch, const ApplyForce& rule, const Clock& clock) {
    const Columns2 velocity(batch, Channel::vx);
    const V x = all(rule.acceleration.x * clock.dt), y = all(rule.acceleration.y * clock.dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) velocity.add(i, x, y);
}

void run(const Batch& batch, const Drag& rule, const Clock& clock) {
    const Columns2 velocity(batch, Channel::vx);
    const V factor = all(1 - rule.drag * clock.dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) velocity.multiply(i, factor);
}

void run(const Batch& batch, const ColorOverLifetime& rule, const Clock& /*clock*/) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) paint(batch, i, rule.gradient, progress(batch, i));
}

void run(const Batch& batch, const ColorOverSpeed& rule, const Clock& /*clock*/) {
    const Columns2 velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V excess = length_of(velocity.at(i)) - all(rule.least_speed);
        // NaN is 0 here, whichever operand this processor's maximum prefers.
        paint(batch, i, rule.gradient,
              unit_clamped(hn::IfThenElseZero(excess > all(0), excess) / all(rule.speed_range)));
    }
}

void run(const Batch& batch, const ScaleOverLifetime& rule, const Clock& /*clock*/) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V scale = as_float(sample(rule.curve, progress(batch, i)));
        show(batch, Channel::scale, i, scale);
        show(batch, Channel::radius, i, scale);
    }
}

void run(const Batch& batch, const RotateOverLifetime& rule, const Clock& clock) {
    double* const spin = batch[kSpin];
    const V change = all(rule.acceleration * clock.dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes)
        store(as_float(load(spin + i) + change), spin + i);
}

void run(const Batch& batch, const AlphaFadeOverLifetime& rule, const Clock& /*clock*/) {
    for (std::size_t i = 0; i < batch.count; i += kLanes)
        show(batch, Channel::alpha, i,
             whole_255ths(unit_clamped(sample(rule.curve, progress(batch, i))) * all(255)));
}

// The last step's sample is taken again from the particle's own age, so it cannot be a dead neighbour's.
void run(const Batch& batch, const VelocityOverLifetime& rule, const Clock& /*clock*/) {
    const Columns2 velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V age_before = load(batch[kAgeBefore] + i);
        const V last = sample(rule.curve, age_before / load(batch[Channel::life] + i));
        const V divisor = as_float(hn::IfThenElse(last == all(0), all(1e-6), last));
        velocity.multiply(
            i, sample(rule.curve, progress(batch, i)) / hn::IfThenElse(age_before > all(0), divisor, all(1)));
    }
}

void run(const Batch& batch, const AttractToPoint& rule, const Clock& clock) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V2 offset = position.from(rule.centre, i);
        const V distance = length_of(offset);
        const V share = rule.falloff > 0 ? hn::Min(distance / all(rule.falloff), all(1)) : all(1);
        const V pull =
            hn::IfThenZeroElse(distance < all(1e-5), all(-rule.strength) * share * all(clock.dt) / distance);
        velocity.add(i, offset.x * pull, offset.y * pull);
    }
}

void run(const Batch& batch, const RepelFromPoint& rule, const Clock& clock) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V2 offset = position.from(rule.centre, i);
        const V distance = length_of(offset);
        const V share = rule.radius > 0 ? hn::Max(all(1) - distance / all(rule.radius), all(0)) : all(1);
        const V push =
            hn::IfThenZeroElse(distance < all(1e-5), all(rule.strength) * share * all(clock.dt) / distance);
        velocity.add(i, offset.x * push, offset.y * push);
    }
}

void run(const Batch& batch, const OrbitalForce& rule, const Clock& clock) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    const V turn = all(rule.angular_speed * clock.dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V2 offset = position.from(rule.centre, i);
        velocity.add(i, hn::Neg(offset.y) * turn, offset.x * turn);
    }
}

HWY_INLINE V corner_hash(V column, V row) {
    const V scaled = sin(all(127.1) * column + all(311.7) * row) * all(43758.5453);
    return scaled - hn::Floor(scaled);
}

HWY_INLINE V smooth_mix(V from, V to, V fraction) {
    return from + (to - from) * (fraction * fraction * (all(3) - all(2) * fraction));
}

// From -1 to 1.
HWY_INLINE V value_noise(V x, V y) {
    const V left = hn::Floor(x), top = hn::Floor(y), right = left + all(1), bottom = top + all(1);
    const V upper = smooth_mix(corner_hash(left, top), corner_hash(right, top), x - left);
    const V lower = smooth_mix(corner_hash(left, bottom), corner_hash(right, bottom), x - left);
    return smooth_mix(upper, lower, y - top) * all(2) - all(1);
}

void run(const Batch& batch, const Turbulence& rule, const Clock& clock) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    const V time = all(clock.time), push = all(rule.strength * clock.dt);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V x = position.at(i).x * all(rule.frequency), y = position.at(i).y * all(rule.frequency);
        velocity.add(i, value_noise(x + time, y) * push, value_noise(x, y + time + all(17.31)) * push);
    }
}

void apply(const Batch& batch, const Rule& rule, const Clock& clock) {
    std::visit([&](const auto& known) { run(batch, known, clock); }, rule);
}

void coast(const Batch& batch, double seconds, bool turns) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    double *const age = batch[Channel::age], *const age_before = batch[kAgeBefore];
    double *const degrees = batch[kDegrees], *const spin = batch[kSpin];
    const V dt = all(seconds);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V2 speed = velocity.at(i);
        position.add(i, speed.x * dt, speed.y * dt);
        const V old = load(age + i);
        store(old, age_before + i);
        store(as_float(old + dt), age + i);
        if (turns) store(as_float(load(degrees + i) + load(spin + i) * dt), degrees + i);
    }
}

}  // namespace nebula::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::kernels {

void apply(const Batch& batch, const modules::Rule& rule, const Clock& clock) {
    NEBULA_DISPATCH(apply)(batch, rule, clock);
}

void coast(const Batch& batch, double seconds, bool turns) {
    NEBULA_DISPATCH(coast)(batch, seconds, turns);
}

}  // namespace nebula::kernels
#endif
