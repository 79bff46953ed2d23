#include <algorithm>
#include <numbers>

#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/kinds/kinds.hpp"
#include "libnebula/sim/kinds/module_channels.hpp"
#include "libnebula/sim/kinds/newborns.hpp"

namespace nebula {
namespace {

using namespace modules;

// A spawn module at work: its clock, and what it does to a newborn.
class Source {
public:
    Source(const Spawner& spawner, const ModulesSpec& target, std::size_t target_index)
        : spawner_(spawner), target_(target_index), set_up_{set_up_newborns(spawner.newborn, target)} {
        const auto* custom = std::get_if<Custom<CustomSpawn>>(&spawner.timing);
        if (custom == nullptr) return;
        CustomSpawn module = custom->make();
        count_ = std::move(module.count);
        if (!module.set_up) return;
        set_up_.emplace_back([set_up = std::move(module.set_up)](const Batch& batch, const Body&) {
            set_up(view_of(batch, batch.count));
        });
    }

    Births births(double count, Vec3 origin = {}, Grave grave = {}) const {
        return {target_, count, set_up_, origin, grave};
    }

    void emit(double dt, Random& random, const GiveBirth& give_birth) {
        if (const auto* rate = std::get_if<RateSpawn>(&spawner_.timing)) {
            const Range& range = rate->rate;
            clock_ +=
                (range.is_constant() ? range.from : range.from + random.next() * (range.to - range.from)) *
                dt;
            const double count = std::trunc(clock_);
            if (count > 0) clock_ = give_birth(births(count)) ? clock_ - count : 0;
        } else if (const auto* burst = std::get_if<BurstSpawn>(&spawner_.timing)) {
            clock_ += dt;
            for (; next_ < burst->schedule.size() && clock_ >= burst->schedule[next_].time; ++next_)
                give_birth(births(burst->schedule[next_].count));
            if (burst->loops && next_ == burst->schedule.size()) clock_ = 0, next_ = 0;
        } else if (count_) {
            give_birth(births(static_cast<double>(count_(dt))));
        }
    }

    bool may_emit() const {
        if (const auto* rate = std::get_if<RateSpawn>(&spawner_.timing))
            return std::max(rate->rate.from, rate->rate.to) > 0;
        const auto* burst = std::get_if<BurstSpawn>(&spawner_.timing);
        if (burst == nullptr) return true;
        return std::any_of(burst->schedule.begin() + static_cast<std::ptrdiff_t>(burst->loops ? 0 : next_),
                           burst->schedule.end(), [](BurstSpawn::Entry entry) { return entry.count > 0; });
    }

private:
    const Spawner& spawner_;
    std::size_t target_;
    std::vector<SpawnModule> set_up_;
    std::function<std::size_t(double)> count_;
    double clock_ = 0;  // seconds for a burst; particles that are owed for a rate
    std::size_t next_ = 0;
};

class ModulesDriver : public Driver {
public:
    ModulesDriver(const ModulesSpec& emitter, const Seat& seat) : dt_(seat.dt), random_(seat.seed) {
        for (const Spawner& spawner : emitter.spawn) sources_.emplace_back(spawner, emitter, seat.index);
    }

    void emit(const GiveBirth& give_birth) override {
        for (Source& source : sources_) source.emit(dt_, random_, give_birth);
    }

    bool may_emit() const override {
        return std::any_of(sources_.begin(), sources_.end(),
                           [](const Source& source) { return source.may_emit(); });
    }

private:
    double dt_;
    Random random_;
    std::vector<Source> sources_;
};

// Gives `run` a clock of its own, which goes at `speed`.
UpdateModule with_clock(double dt, double speed,
                        const std::function<void(const Batch&, const kernels::Clock&)>& run) {
    const auto clock = std::make_shared<kernels::Clock>(kernels::Clock{dt, 0});
    return {.run = [run, clock](const Batch& batch) { run(batch, *clock); },
            .begin_step = [clock, speed] { clock->time += clock->dt * speed; }};
}

UpdateModule compile_rule(const Rule& rule, double dt) {
    const auto* turbulence = std::get_if<Turbulence>(&rule);
    return with_clock(
        dt, turbulence != nullptr ? turbulence->time_scale : 1,
        [&rule](const Batch& batch, const kernels::Clock& clock) { kernels::apply(batch, rule, clock); });
}

void compile_updates(const ModulesSpec& emitter, double dt, Program& program) {
    const bool defers = can_defer_looks(emitter);
    const bool turns = program.layout.storage(kDegrees) == Layout::Storage::stored;
    program.update.push_back({[dt, turns](const Batch& batch) { kernels::coast(batch, dt, turns); }});
    program.look.push_back({[defers](const Batch& batch) {
        for (std::size_t i = 0; i < batch.count; ++i)
            batch[Channel::rz][i] = batch[kDegrees][i] * (std::numbers::pi / 180);
        for (const Look& look : defers ? std::span(kLooks) : std::span<const Look>())
            std::copy_n(batch[look.at_birth], batch.count, batch[look.shown]);
    }});
    for (const Update& update : emitter.update) {
        if (const Rule* rule = std::get_if<Rule>(&update)) {
            (defers && is_look(*rule) ? program.look : program.update).push_back(compile_rule(*rule, dt));
            program.has_costly_update |= std::holds_alternative<Turbulence>(*rule);
            continue;
        }
        program.is_sequential = true;
        program.update.push_back(with_clock(dt, 1,
                                            [run = std::get<Custom<CustomUpdate>>(update).make()](
                                                const Batch& batch, const kernels::Clock& clock) {
                                                run(view_of(batch, batch.count), clock.dt, clock.time);
                                            }));
    }
}

using OnDeath = std::function<void(const Emitter&, std::uint32_t particle)>;

OnDeath compile_death(const Death& death, const Seat& seat) {
    if (const auto* link = std::get_if<SpawnOnDeath>(&death)) {
        const Source source(link->spawner, *link->target_spec, link->target);
        return [source, count = link->births, give_birth = seat.give_birth](const Emitter& from,
                                                                            std::uint32_t index) {
            give_birth(from.node.remote ? source.births(count, {}, {from.node.remote.get(), index})
                                        : source.births(count, from.particles.vector(Channel::x, index)));
        };
    }
    return [run = std::get<Custom<CustomDeath>>(death).make()](const Emitter& from, std::uint32_t index) {
        Workspace workspace;
        run(view_of(from.particles.batch(index, workspace), 1));
    };
}

}  // namespace

std::unique_ptr<Driver> compile_modules(Node& node, const Seat& seat) {
    const ModulesSpec& emitter = *node.spec.modules;
    declare_channels(emitter, node.program.layout);
    compile_updates(emitter, seat.dt, node.program);
    std::vector<OnDeath> on_death;
    on_death.reserve(emitter.death.size());
    for (const Death& death : emitter.death) on_death.push_back(compile_death(death, seat));
    if (!on_death.empty()) {
        node.death.emplace_back([on_death](const Emitter& from, std::span<const std::uint32_t> dying) {
            for (const std::uint32_t particle : dying) {
                for (const OnDeath& module : on_death) module(from, particle);
            }
        });
    }
    return std::make_unique<ModulesDriver>(emitter, seat);
}

}  // namespace nebula
