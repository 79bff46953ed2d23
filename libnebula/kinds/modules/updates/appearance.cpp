// The update modules that change only a colour or a scale.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/modules/updates/appearance.cpp"
#include <hwy/foreach_target.h>

#include <fmt/format.h>

#include <algorithm>

#include "libnebula/kinds/modules/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::modules::HWY_NAMESPACE {

HWY_INLINE V unit_clamped(V value) {
    return hn::Min(hn::Max(value, all(0)), all(1));
}

// A particle that was born of a death may not have had a step yet, and then still has its appearance from
// birth.
HWY_INLINE void show(const Batch& batch, Channel channel, std::size_t i, V value) {
    store(hn::IfThenElse(load(batch[Channel::age] + i) > all(0), value, load(batch[channel] + i)),
          batch[channel] + i);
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

void colour_by_age(const Batch& batch, const Gradient& gradient) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) paint(batch, i, gradient, progress(batch, i));
}

void colour_by_speed(const Batch& batch, const Gradient& gradient, double least_speed, double speed_range) {
    const Columns2 velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V excess = length_of(velocity.at(i)) - all(least_speed);
        // NaN is 0 here, whichever operand this processor's maximum prefers.
        paint(batch, i, gradient,
              unit_clamped(hn::IfThenElseZero(excess > all(0), excess) / all(speed_range)));
    }
}

void scale_by_age(const Batch& batch, const Curve& curve) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V scale = as_float(sample(curve, progress(batch, i)));
        show(batch, kScaleX, i, scale);
        show(batch, kScaleY, i, scale);
    }
}

void fade_by_age(const Batch& batch, const Curve& curve) {
    for (std::size_t i = 0; i < batch.count; i += kLanes)
        show(batch, Channel::alpha, i,
             whole_255ths(unit_clamped(sample(curve, progress(batch, i))) * all(255)));
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::modules {
namespace {

class ColorOverLifetime : public UpdateRule {
public:
    explicit ColorOverLifetime(const Fields& fields) : gradient_(read_gradient(fields)) {}

    Traits traits() const override { return {.changes_only_appearance = true}; }

    void run(const Batch& batch, const Clock& /*clock*/) const override {
        NEBULA_DISPATCH(colour_by_age)(batch, gradient_);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("p.colour = painted({}u, p.age / p.life);", shader.taps(gradient_));
    }

private:
    Gradient gradient_;
};

class ColorOverSpeed : public UpdateRule {
public:
    explicit ColorOverSpeed(const Fields& fields)
        : least_speed_(fields.number("minSpeed")),
          gradient_(read_gradient(fields)),
          speed_range_(std::max(1e-5, fields.number("maxSpeed") - least_speed_)) {}

    Traits traits() const override { return {.changes_only_appearance = true, .reads_velocity = true}; }

    void run(const Batch& batch, const Clock& /*clock*/) const override {
        NEBULA_DISPATCH(colour_by_speed)(batch, gradient_, least_speed_, speed_range_);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("p.colour = painted({}u, (length(p.velocity) - {}) / {});", shader.taps(gradient_),
                           shader.number(least_speed_), shader.number(speed_range_));
    }

private:
    double least_speed_;
    Gradient gradient_;
    double speed_range_;
};

class ScaleOverLifetime : public UpdateRule {
public:
    explicit ScaleOverLifetime(const Fields& fields) : curve_(read_curve(fields)) {}

    Traits traits() const override { return {.changes_only_appearance = true}; }

    void run(const Batch& batch, const Clock& /*clock*/) const override {
        NEBULA_DISPATCH(scale_by_age)(batch, curve_);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("p.scale = vec2(tapped({}u, p.age / p.life));", shader.taps(curve_, 1));
    }

private:
    Curve curve_;
};

class AlphaFadeOverLifetime : public UpdateRule {
public:
    explicit AlphaFadeOverLifetime(const Fields& fields) : curve_(read_curve(fields)) {}

    Traits traits() const override { return {.changes_only_appearance = true}; }

    void run(const Batch& batch, const Clock& /*clock*/) const override {
        NEBULA_DISPATCH(fade_by_age)(batch, curve_);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format(
            "p.colour = (p.colour & 0xffffffu) | (to_byte(tapped({}u, p.age / p.life)) << 24u);",
            shader.taps(curve_, 255));
    }

private:
    Curve curve_;
};

}  // namespace

RulePointer read_color_over_lifetime(const Fields& fields) {
    return std::make_unique<ColorOverLifetime>(fields);
}

RulePointer read_color_over_speed(const Fields& fields) {
    return std::make_unique<ColorOverSpeed>(fields);
}

RulePointer read_scale_over_lifetime(const Fields& fields) {
    return std::make_unique<ScaleOverLifetime>(fields);
}

RulePointer read_alpha_fade_over_lifetime(const Fields& fields) {
    return std::make_unique<AlphaFadeOverLifetime>(fields);
}

}  // namespace nebula::modules
#endif
