#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/classic/behaviours/attraction.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::classic::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

void attract(const Batch& batch, Vec3 point, double strength, double radius) {
    const Columns3 position(batch, Channel::x);
    const Columns3 acceleration(batch, Channel::ax);
    const V3 target = all(point);
    const V reach = all(radius * radius);
    const V force = all(strength);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V3 offset = target - position.at(i);
        const V squared = dot(offset, offset);
        const V3 pull = offset * (all(1) / hn::Sqrt(squared)) * (all(1) - squared / reach) * force;
        const V3 before = acceleration.at(i);
        acceleration.set(i, select(hn::And(squared > all(0.000004), squared < reach), before + pull, before));
    }
}

}  // namespace nebula::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::classic {
namespace {

class Attraction : public BehaviourRule {
public:
    // A `sign` of -1 repels.
    Attraction(const Fields& fields, double sign)
        : target_(fields.vector()),
          force_(fields.number("force") * kForceScale * sign),
          radius_(fields.number("radius")) {}

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.program.layout->vary_acceleration();
        compiler.program.add_update([this](const Batch& batch) {
            NEBULA_DISPATCH(attract)(batch, target_, force_, radius_);
        });
    }

private:
    Vec3 target_;
    double force_;
    double radius_;
};

}  // namespace

RulePointer read_attraction(const Fields& fields) {
    return std::make_unique<Attraction>(fields, 1);
}

RulePointer read_repulsion(const Fields& fields) {
    return std::make_unique<Attraction>(fields, -1);
}

}  // namespace nebula::classic
#endif
