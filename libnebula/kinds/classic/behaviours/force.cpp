#include "libnebula/kinds/classic/behaviour.hpp"

namespace nebula::classic {
namespace {

class Force : public BehaviourRule {
public:
    explicit Force(Vec3 force) : force_(force * kForceScale) {}

    // While the acceleration is the same for all particles, a force costs nothing in a step.
    void add_update(BehaviourCompiler& compiler) const override {
        Layout& layout = *compiler.program.layout;
        for (int axis = 0; axis < 3; ++axis) {
            const Channel channel = Channel::ax + axis;
            if (layout.storage(channel) == Layout::Storage::constant) {
                layout.set_constant(channel, layout.constant(channel) + force_[axis]);
            } else {
                compiler.add_each_step(channel, force_[axis]);
            }
        }
    }

private:
    Vec3 force_;
};

}  // namespace

RulePointer read_force(const Fields& fields) {
    return std::make_unique<Force>(fields.vector("fx", "fy", "fz"));
}

RulePointer read_gravity(const Fields& fields) {
    return std::make_unique<Force>(Vec3{0, -fields.number("gravity"), 0});
}

}  // namespace nebula::classic
