#include <algorithm>
#include <cmath>

#include "libnebula/kinds/lempo/births.hpp"
#include "libnebula/kinds/lempo/channels.hpp"
#include "libnebula/kinds/lempo/motion.hpp"

namespace nebula::lempo {
namespace {

Program compile_program(const LempoEmitter& emitter, double dt) {
    using enum Channel;
    Program program{.heading = kDirection, .has_costly_update = true};
    for (const Channel channel : {life, kSizeRatio, kSpeedRatio, kSlot}) program.layout->store(channel);
    for (const Channel channel : {kDirection, kGathered}) program.layout->store_vector(channel);
    for (const Channel channel : {r, g, b, alpha, radius, frame}) program.layout->make_temporary(channel);
    program.add_update([&emitter, dt](const Batch& batch) { advance(emitter, dt, batch); });
    program.appearance.emplace_back(
        [&emitter](const Batch& batch) { work_out_appearance(emitter.lifecycle, batch); });
    return program;
}

double attempts_of(const LempoEmitter& emitter) {
    if (!emitter.forecast.has_births) return 0;
    return emitter.mode == Mode::infinite ? kEndless : std::ceil(emitter.reservoir);
}

class LempoDriver : public Driver {
public:
    LempoDriver(const LempoEmitter& spec, std::uint32_t seed)
        : spec_(spec),
          random_(seed),
          attempts_left_(attempts_of(spec)),
          occupants_(static_cast<std::size_t>(spec.capacity)) {}

    void step(Simulation& simulation) override {
        Emitter& emitter = simulation.node(spec_).instances[0];
        emit(simulation, emitter);
        const std::span<const std::uint32_t> dying = simulation.advance(emitter);
        if (dying.empty()) return;
        close_gaps(emitter.particles, dying);
        simulation.remove(emitter, dying);
    }

    bool may_emit() const override { return attempts_left_ > 0; }

private:
    // An attempt on a full pool is spent all the same.
    void emit(Simulation& simulation, Emitter& emitter) {
        owed_ += spec_.flow * simulation.dt();
        const double attempts =
            spec_.mode == Mode::burst ? attempts_left_ : std::min(std::floor(owed_), attempts_left_);
        const SpawnModule set_up = [this](const Batch& batch, const Origin&) {
            set_up_newborns(spec_, random_, batch);
        };
        const Recipe recipe{{&set_up, 1}};
        if (attempts > 0) {
            owed_ -= attempts;
            attempts_left_ -= attempts;
            simulation.emit(emitter, attempts, recipe, {});
        }
        simulation.emit_burst(emitter, recipe, {});
    }

    // Lempo visits its pool from the last slot to the first, and moves the last particle into each gap.
    void close_gaps(ParticleStore& particles, std::span<const std::uint32_t> dying) {
        double* const slots = particles.column(kSlot);
        std::size_t size = particles.size();
        for (std::size_t i = 0; i < size; ++i) occupants_[static_cast<std::size_t>(slots[i])] = i;
        for (const std::uint32_t i : dying) occupants_[static_cast<std::size_t>(slots[i])] = kVacant;
        for (std::size_t slot = size; slot-- > 0;) {
            if (occupants_[slot] != kVacant) continue;
            if (--size == slot) continue;
            occupants_[slot] = occupants_[size];
            slots[occupants_[slot]] = static_cast<double>(slot);
        }
    }

    static constexpr std::size_t kVacant = SIZE_MAX;

    const LempoEmitter& spec_;
    Random random_;
    double owed_ = 0;
    double attempts_left_;
    std::vector<std::size_t> occupants_;  // scratch space: the particle in each slot
};

}  // namespace

void LempoEmitter::start(const RunSetup& setup) const {
    Emitter& emitter = add_lone_emitter(setup, compile_program(*this, setup.simulation.dt()));
    if (seed != 0) emitter.seed = seed;
    setup.simulation.add_driver(*this, LempoDriver(*this, emitter.seed));
}

}  // namespace nebula::lempo
