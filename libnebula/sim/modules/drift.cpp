// RandomDrift has one timer for all particles of a node. Each visit advances it and draws a delay; the
// particle whose visit finds the delay over gets a kick, and the timer starts again.
#include <memory>

#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/modules/modules.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula {
namespace {

void kick(const Batch& batch, std::size_t i, Vec3 force) {
    Random random = Random::unpack(batch[Channel::random][i]);
    for (int axis = 0; axis < 3; ++axis) {
        batch[Channel::ax + axis][i] += -force[axis] + random.next() * (force[axis] + force[axis]);
    }
    batch[Channel::random][i] = random.pack();
}

// With a fixed delay the kicks fall at even intervals, so they are known before any particle is visited.
class EvenKicks {
public:
    EvenKicks(double delay, double dt) : delay_(delay), dt_(dt) {}

    void plan(std::size_t particles) {
        const std::size_t until_first = visits_until_kick(particles);
        has_kicks_ = until_first <= particles;
        if (!has_kicks_) return;
        newest_ = particles - until_first;
        interval_ = visits_until_kick(newest_);
        if (interval_ <= newest_) visits_until_kick(newest_ % interval_);
    }

    void apply(const Batch& batch, Vec3 force) const {
        kernels::skip_draw(batch[Channel::random], batch.count);
        if (!has_kicks_ || newest_ < batch.first) return;
        const std::size_t last = std::min(batch.count - 1, newest_ - batch.first);
        for (std::size_t i = (newest_ - batch.first) % interval_; i <= last; i += interval_)
            kick(batch, i, force);
    }

private:
    // Advances the timer by at most `visits`. Returns one more than that when none of them is kicked.
    std::size_t visits_until_kick(std::size_t visits) {
        for (std::size_t visit = 1; visit <= visits; ++visit) {
            timer_ += dt_;
            if (timer_ < delay_) continue;
            timer_ = 0;
            return visit;
        }
        return visits + 1;
    }

    double delay_;
    double dt_;
    double timer_ = 0;
    bool has_kicks_ = false;
    std::size_t newest_ = 0;
    std::size_t interval_ = 1;
};

// With a list of delays, each kick depends on all the visits before it.
UpdateModule uneven_kicks(const behaviour::RandomDrift& rule, double dt) {
    return {[rule, dt, timer = 0.0](const Batch& batch) mutable {
        Block delays;
        draw(batch, rule.delay, delays.data());
        for (std::size_t i = batch.count; i-- > 0;) {
            timer += dt;
            if (timer < delays[i]) continue;
            kick(batch, i, rule.force);
            timer = 0;
        }
    }};
}

}  // namespace

void add_drift(Program& program, const behaviour::RandomDrift& rule, double dt) {
    program.layout.store(Channel::random);
    program.layout.vary_acceleration();
    if (!rule.delay.choices.empty()) {
        program.is_sequential = true;
        program.update.push_back(uneven_kicks(rule, dt));
        return;
    }
    const auto kicks = std::make_shared<EvenKicks>(rule.delay.from, dt);
    program.update.push_back({[kicks, force = rule.force](const Batch& batch) { kicks->apply(batch, force); },
                              [kicks](std::size_t particles) { kicks->plan(particles); }});
}

}  // namespace nebula
