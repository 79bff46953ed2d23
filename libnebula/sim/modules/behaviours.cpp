// What behaviours do in each step.
#include <algorithm>
#include <memory>

#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/modules/modules.hpp"

namespace nebula {
namespace {

using namespace behaviour;
using Run = std::function<void(const Batch&)>;

constexpr double kNoFloor = -HUGE_VAL;

// A behaviour's age, which all particles of a node share and each visit advances.
class SharedAge {
public:
    SharedAge(double life, double dt) : life_(life), dt_(dt) {}

    void plan(std::size_t particles) {
        for (expired_ = particles; expired_ > 0 && !is_over_; --expired_) {
            age_ += dt_;
            is_over_ = age_ >= life_;
            if (is_over_) break;
        }
    }

    // The oldest particles are visited last, so they are the ones that find it over.
    std::size_t expired_in(const Batch& batch) const {
        return std::min(expired_ - std::min(expired_, batch.first), batch.count);
    }

private:
    double life_;
    double dt_;
    double age_ = 0;
    bool is_over_ = false;
    std::size_t expired_ = 0;
};

// Runs `apply` with the energy channel set. Once the behaviour's life is up, the energy is 0.
UpdateModule with_energy(const Behaviour& item, double dt, const Run& apply) {
    const auto age = std::make_shared<SharedAge>(item.life, dt);
    UpdateModule module{[age, easing = item.easing, apply](const Batch& batch) {
        kernels::energize(batch, easing);
        std::fill_n(batch[Channel::energy], age->expired_in(batch), 0.0);
        apply(batch);
    }};
    if (item.life != kEndless) module.plan = [age](std::size_t particles) { age->plan(particles); };
    return module;
}

void fade_vector(const Batch& batch, Channel from, Channel to, Channel out) {
    for (int axis = 0; axis < 3; ++axis) kernels::fade(batch, from + axis, to + axis, out + axis, kNoFloor);
}

void copy_vector(const Batch& batch, Channel from, Channel to) {
    for (int axis = 0; axis < 3; ++axis) std::copy_n(batch[from + axis], batch.count, batch[to + axis]);
}

class BehaviourCompiler {
public:
    BehaviourCompiler(Program& program, const Behaviour& item, const UpdateSettings& settings)
        : program_(program), item_(item), settings_(settings) {}

    void operator()(const Alpha& /*rule*/) {
        add_look({Channel::alpha}, [](const Batch& batch) {
            kernels::fade(batch, Channel::alpha_from, Channel::alpha_to, Channel::alpha, 0.002);
        });
    }

    void operator()(const Scale& /*rule*/) {
        add_look({Channel::scale, Channel::radius}, [](const Batch& batch) {
            kernels::fade(batch, Channel::scale_from, Channel::scale_to, Channel::scale, 0.0005);
            kernels::scale_radius(batch);
        });
    }

    void operator()(const Color& rule) {
        add_look({Channel::r, Channel::g, Channel::b}, [fades = rule.to.has_value()](const Batch& batch) {
            if (fades) return fade_vector(batch, Channel::r_from, Channel::r_to, Channel::r);
            copy_vector(batch, Channel::r_from, Channel::r);
        });
    }

    void operator()(const Rotate& rule) {
        if (rule.mode == Rotate::Mode::set) return;
        if (rule.mode == Rotate::Mode::spin) {
            for (int axis = 0; axis < 3; ++axis)
                add_each_step(Channel::rx + axis, program_.layout.constant(Channel::spin_x + axis));
            return;
        }
        program_.layout.store_vector(Channel::rx);
        if (rule.mode == Rotate::Mode::follow_velocity) {
            add([](const Batch& batch) { copy_vector(batch, Channel::vx, Channel::rx); });
            return;
        }
        program_.update.push_back(with_energy(item_, settings_.dt, [](const Batch& batch) {
            fade_vector(batch, Channel::rx_from, Channel::rx_to, Channel::rx);
        }));
    }

    void operator()(const Force& rule) {
        Layout& layout = program_.layout;
        for (int axis = 0; axis < 3; ++axis) {
            const Channel channel = Channel::ax + axis;
            if (layout.storage(channel) == Layout::Storage::constant) {
                layout.set_constant(channel, layout.constant(channel) + rule.force[axis]);
            } else {
                add_each_step(channel, rule.force[axis]);
            }
        }
    }

    void operator()(const Attraction& rule) {
        program_.layout.vary_acceleration();
        add([rule](const Batch& batch) { kernels::attract(batch, rule); });
    }

    void operator()(const Spring& rule) {
        add([rule](const Batch& batch) { kernels::spring(batch, rule); });
    }

    void operator()(const Vortex& rule) {
        add([rule, dt = settings_.dt](const Batch& batch) { kernels::swirl(batch, rule, dt); });
    }

    void operator()(const CurlNoise& rule) {
        program_.has_costly_update = true;
        add([rule, tables = kernels::NoiseTables(rule.seed), dt = settings_.dt](const Batch& batch) {
            kernels::curl(batch, rule, tables, dt);
        });
    }

    void operator()(const CrossZone& rule) { add_crossing(program_, rule); }

    void operator()(const RandomDrift& rule) { add_drift(program_, rule, settings_.dt); }

private:
    void add(Run run) { program_.update.push_back({std::move(run)}); }

    void add_each_step(Channel channel, double amount) {
        if (amount == 0) return;
        if (program_.layout.storage(channel) == Layout::Storage::constant) program_.layout.store(channel);
        add([=](const Batch& batch) { kernels::add_constant(batch[channel], batch.count, amount); });
    }

    void add_look(std::initializer_list<Channel> outputs, const Run& apply) {
        for (const Channel channel : outputs) {
            settings_.defers_looks ? program_.layout.make_temporary(channel) : program_.layout.store(channel);
        }
        (settings_.defers_looks ? program_.look : program_.update)
            .push_back(with_energy(item_, settings_.dt, apply));
    }

    Program& program_;
    const Behaviour& item_;
    const UpdateSettings& settings_;
};

}  // namespace

void add_behaviour(Program& program, const Behaviour& item, const UpdateSettings& settings) {
    std::visit(BehaviourCompiler(program, item, settings), item.rule);
}

}  // namespace nebula
