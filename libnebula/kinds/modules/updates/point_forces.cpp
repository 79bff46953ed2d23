// The update modules that push particles to, from or round a point.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/modules/updates/point_forces.cpp"
#include <hwy/foreach_target.h>

#include <fmt/format.h>

#include "libnebula/kinds/modules/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::modules::HWY_NAMESPACE {

void attract(const Batch& batch, Vec2 centre, double strength, double falloff, double dt) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V2 offset = position.from(centre, i);
        const V distance = length_of(offset);
        const V share = falloff > 0 ? hn::Min(distance / all(falloff), all(1)) : all(1);
        const V pull = hn::IfThenZeroElse(distance < all(1e-5), all(-strength) * share * all(dt) / distance);
        velocity.add(i, offset.x * pull, offset.y * pull);
    }
}

void repel(const Batch& batch, Vec2 centre, double strength, double radius, double dt) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V2 offset = position.from(centre, i);
        const V distance = length_of(offset);
        const V share = radius > 0 ? hn::Max(all(1) - distance / all(radius), all(0)) : all(1);
        const V push = hn::IfThenZeroElse(distance < all(1e-5), all(strength) * share * all(dt) / distance);
        velocity.add(i, offset.x * push, offset.y * push);
    }
}

void orbit(const Batch& batch, Vec2 centre, double angular_speed, double dt) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    const V turn = all(angular_speed * dt);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V2 offset = position.from(centre, i);
        velocity.add(i, hn::Neg(offset.y) * turn, offset.x * turn);
    }
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::modules {
namespace {

Vec2 read_centre(const Fields& fields) {
    return {fields.number("x"), fields.number("y")};
}

// `share` is an expression in the distance, r.
std::string radial_wgsl(WgslComposer& shader, Vec2 centre, double strength, const std::string& share) {
    return fmt::format(R"(
            let d = p.position - {};
            let r = length(d);
            if (!(r < 1e-5)) {{ p.velocity += d * ({} * {} / r); }})",
                       shader.point(centre), shader.number(strength * shader.dt), share);
}

class AttractToPoint : public UpdateRule {
public:
    explicit AttractToPoint(const Fields& fields)
        : centre_(read_centre(fields)),
          strength_(fields.number("strength")),
          falloff_(fields.number("falloff")) {}

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(attract)(batch, centre_, strength_, falloff_, clock.dt);
    }

    std::string wgsl(WgslComposer& shader) const override {
        const std::string share =
            falloff_ > 0 ? fmt::format("min(r / {}, 1.0)", shader.number(falloff_)) : "1.0";
        return radial_wgsl(shader, centre_, -strength_, share);
    }

private:
    Vec2 centre_;
    double strength_, falloff_;
};

class RepelFromPoint : public UpdateRule {
public:
    explicit RepelFromPoint(const Fields& fields)
        : centre_(read_centre(fields)),
          strength_(fields.number("strength")),
          radius_(fields.number("radius")) {}

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(repel)(batch, centre_, strength_, radius_, clock.dt);
    }

    std::string wgsl(WgslComposer& shader) const override {
        const std::string share =
            radius_ > 0 ? fmt::format("max(1.0 - r / {}, 0.0)", shader.number(radius_)) : "1.0";
        return radial_wgsl(shader, centre_, strength_, share);
    }

private:
    Vec2 centre_;
    double strength_, radius_;
};

class OrbitalForce : public UpdateRule {
public:
    explicit OrbitalForce(const Fields& fields)
        : centre_(read_centre(fields)), angular_speed_(fields.number("angularSpeed")) {}

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(orbit)(batch, centre_, angular_speed_, clock.dt);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format("let d = p.position - {}; p.velocity += vec2(-d.y, d.x) * {};",
                           shader.point(centre_), shader.number(angular_speed_ * shader.dt));
    }

private:
    Vec2 centre_;
    double angular_speed_;
};

}  // namespace

RulePointer read_attract_to_point(const Fields& fields) {
    return std::make_unique<AttractToPoint>(fields);
}

RulePointer read_repel_from_point(const Fields& fields) {
    return std::make_unique<RepelFromPoint>(fields);
}

RulePointer read_orbital_force(const Fields& fields) {
    return std::make_unique<OrbitalForce>(fields);
}

}  // namespace nebula::modules
#endif
