#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/classic/behaviours/spring.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::classic::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

void pull_towards(const Batch& batch, Vec3 anchor, double stiffness) {
    const Columns3 position(batch, Channel::x);
    const Columns3 velocity(batch, Channel::vx);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        velocity.set(i, velocity.at(i) + (all(anchor) - position.at(i)) * all(stiffness));
    }
}

}  // namespace nebula::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::classic {
namespace {

class Spring : public BehaviourRule {
public:
    explicit Spring(const Fields& fields) : stiffness_(fields.number("spring")), anchor_(fields.vector()) {
        // The browser takes 0 for an absent value.
        if (stiffness_ == 0) stiffness_ = 0.1;
    }

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.program.add_update([this](const Batch& batch) {
            NEBULA_DISPATCH(pull_towards)(batch, anchor_, stiffness_);
        });
    }

private:
    double stiffness_;
    Vec3 anchor_;
};

}  // namespace

RulePointer read_spring(const Fields& fields) {
    return std::make_unique<Spring>(fields);
}

}  // namespace nebula::classic
#endif
