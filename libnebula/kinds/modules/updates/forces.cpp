// The update modules that act alike on every particle, wherever it is.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/modules/updates/forces.cpp"
#include <hwy/foreach_target.h>

#include <fmt/format.h>

#include "libnebula/kinds/modules/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::modules::HWY_NAMESPACE {

void accelerate(const Batch& batch, Vec2 acceleration, double dt) {
    const Columns2 velocity(batch, Channel::vx);
    const V x = all(acceleration.x * dt), y = all(acceleration.y * dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) velocity.add(i, x, y);
}

void slow_down(const Batch& batch, double drag, double dt) {
    const Columns2 velocity(batch, Channel::vx);
    const V factor = all(1 - drag * dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) velocity.multiply(i, factor);
}

void spin_up(const Batch& batch, double acceleration, double dt) {
    double* const spin = batch[kSpin];
    const V change = all(acceleration * dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes)
        store(as_float(load(spin + i) + change), spin + i);
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::modules {
namespace {

class ApplyForce : public UpdateRule {
public:
    explicit ApplyForce(const Fields& fields) : acceleration_{fields.number("ax"), fields.number("ay")} {}

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(accelerate)(batch, acceleration_, clock.dt);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("p.velocity += {};",
                           shader.point({acceleration_.x * shader.dt, acceleration_.y * shader.dt}));
    }

private:
    Vec2 acceleration_;
};

class Drag : public UpdateRule {
public:
    explicit Drag(const Fields& fields) : drag_(fields.number("drag")) {}

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(slow_down)(batch, drag_, clock.dt);
    }

    // The factor itself is near 1, where its rounding would add up over the steps.
    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("p.velocity -= p.velocity * {};", shader.number(drag_ * shader.dt));
    }

private:
    double drag_;
};

class RotateOverLifetime : public UpdateRule {
public:
    explicit RotateOverLifetime(const Fields& fields) : acceleration_(fields.number("angularAcceleration")) {}

    Traits traits() const override { return {.changes_spin = true}; }

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(spin_up)(batch, acceleration_, clock.dt);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("p.spin += {};", shader.number(acceleration_ * shader.dt));
    }

private:
    double acceleration_;
};

}  // namespace

RulePointer read_apply_force(const Fields& fields) {
    return std::make_unique<ApplyForce>(fields);
}

RulePointer read_drag(const Fields& fields) {
    return std::make_unique<Drag>(fields);
}

RulePointer read_rotate_over_lifetime(const Fields& fields) {
    return std::make_unique<RotateOverLifetime>(fields);
}

}  // namespace nebula::modules
#endif
