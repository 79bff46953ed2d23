// RandomDrift has one timer for all particles of an emitter. Each visit advances it and draws a delay; the
// particle whose visit finds the delay over gets a kick, and the timer starts again.
#include <algorithm>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula::classic {
namespace {

void kick(const Batch& batch, std::size_t i, Vec3 force) {
    Random random = Random::unpack(batch[Channel::random][i]);
    for (int axis = 0; axis < 3; ++axis) {
        batch[Channel::ax + axis][i] += -force[axis] + random.next() * (force[axis] + force[axis]);
    }
    batch[Channel::random][i] = random.pack();
}

// With a fixed delay the kicks fall at even intervals, so they are known before any particle is visited.
class EvenKicks : public UpdateModule {
public:
    EvenKicks(Vec3 force, double delay, double dt) : force_(force), delay_(delay), dt_(dt) {}

    void begin_step(std::size_t particles) override {
        const std::size_t until_first = visits_until_kick(particles);
        has_kicks_ = until_first <= particles;
        if (!has_kicks_) return;
        newest_ = particles - until_first;
        interval_ = visits_until_kick(newest_);
        if (interval_ <= newest_) visits_until_kick(newest_ % interval_);
    }

    void run(const Batch& batch) override {
        kernels::skip_draw(batch[Channel::random], batch.count);
        if (!has_kicks_ || newest_ < batch.first) return;
        const std::size_t last = std::min(batch.count - 1, newest_ - batch.first);
        for (std::size_t i = (newest_ - batch.first) % interval_; i <= last; i += interval_)
            kick(batch, i, force_);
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

    Vec3 force_;
    double delay_;
    double dt_;
    double timer_ = 0;
    bool has_kicks_ = false;
    std::size_t newest_ = 0;
    std::size_t interval_ = 1;
};

// With a list of delays, each kick depends on all the visits before it.
class UnevenKicks : public UpdateModule {
public:
    UnevenKicks(Vec3 force, const Span& delay, double dt) : force_(force), delay_(delay), dt_(dt) {}

    void run(const Batch& batch) override {
        Block delays;
        draw(batch, delay_, delays.data());
        for (std::size_t i = batch.count; i-- > 0;) {
            timer_ += dt_;
            if (timer_ < delays[i]) continue;
            kick(batch, i, force_);
            timer_ = 0;
        }
    }

private:
    Vec3 force_;
    const Span& delay_;
    double dt_;
    double timer_ = 0;
};

class RandomDrift : public BehaviourRule {
public:
    explicit RandomDrift(const Fields& fields)
        : force_(fields.vector() * kForceScale), delay_(read_span(fields, "delay")) {}

    // The editor writes a drift that the runtime reads as zero.
    Traits traits() const override { return {.draws_each_step = true, .only_draws = force_ == Vec3{}}; }

    void add_update(BehaviourCompiler& compiler) const override {
        Program& program = compiler.program;
        program.layout->store(Channel::random);
        program.layout->vary_acceleration();
        if (delay_.choices.empty()) {
            program.update.emplace_back(EvenKicks(force_, delay_.from, compiler.dt));
        } else {
            program.is_sequential = true;
            program.update.emplace_back(UnevenKicks(force_, delay_, compiler.dt));
        }
    }

private:
    Vec3 force_;
    Span delay_;
};

}  // namespace

RulePointer read_random_drift(const Fields& fields) {
    return std::make_unique<RandomDrift>(fields);
}

}  // namespace nebula::classic
