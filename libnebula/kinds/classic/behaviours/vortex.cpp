#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/classic/behaviours/vortex.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::classic::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

// JavaScript engines give these common powers exactly.
HWY_INLINE V falloff_power(V distance, double exponent) {
    if (exponent == 1) return distance;
    if (exponent == 2) return distance * distance;
    return exponent == 0.5 ? hn::Sqrt(distance) : pow(distance, all(exponent));
}

void turn_about(const Batch& batch, Vec3 point, Vec3 direction, double swirl, double pull, double falloff,
                double dt) {
    const Columns3 position(batch, Channel::x);
    const Columns3 velocity(batch, Channel::vx);
    const V3 centre = all(point);
    const V3 axis = all(direction);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V3 offset = position.at(i) - centre;
        const V3 radial = offset - axis * dot(offset, axis);
        const V distance = hn::Sqrt(dot(radial, radial));
        const V inverse = all(1) / falloff_power(distance, falloff);
        const V3 tangent = {axis.y * radial.z - axis.z * radial.y, axis.z * radial.x - axis.x * radial.z,
                            axis.x * radial.y - axis.y * radial.x};
        const V3 before = velocity.at(i);
        const V3 after =
            before + tangent * (all(swirl) * inverse * all(dt)) + radial * (all(-pull) * inverse * all(dt));
        velocity.set(i, select(distance < all(0.0001), before, after));
    }
}

}  // namespace nebula::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::classic {
namespace {

class Vortex : public BehaviourRule {
public:
    explicit Vortex(const Fields& fields)
        : centre_(fields.vector()),
          axis_(normalized(fields.vector("axisX", "axisY", "axisZ"))),
          swirl_(fields.number("swirl")),
          pull_(fields.number("pull")),
          falloff_(fields.number("falloff")) {}

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.program.add_update([this, dt = compiler.dt](const Batch& batch) {
            NEBULA_DISPATCH(turn_about)(batch, centre_, axis_, swirl_, pull_, falloff_, dt);
        });
    }

private:
    Vec3 centre_;
    Vec3 axis_;
    double swirl_, pull_, falloff_;
};

}  // namespace

RulePointer read_vortex(const Fields& fields) {
    return std::make_unique<Vortex>(fields);
}

}  // namespace nebula::classic
#endif
