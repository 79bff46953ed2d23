#include "libnebula/kinds/classic/behaviour.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "libnebula/sim/kernels/kernels.hpp"

namespace nebula::classic {
namespace {

#define NEBULA_READER_ROW(type, reader) {&contracts::type, reader},
constexpr TypeReader<RulePointer(const Fields&)> kBehaviourReaders[] = {NEBULA_BEHAVIOURS(NEBULA_READER_ROW)};
#undef NEBULA_READER_ROW

// A fade whose behaviour has a life. All particles of an emitter share its age, which each visit advances.
class AgeingFade : public UpdateModule {
public:
    AgeingFade(const Behaviour& behaviour, double dt, BatchFunction apply)
        : life_(behaviour.life), easing_(behaviour.easing), dt_(dt), apply_(std::move(apply)) {}

    void begin_step(std::size_t particles) override {
        if (life_ == kEndless) return;
        for (expired_ = particles; expired_ > 0 && !is_over_; --expired_) {
            age_ += dt_;
            is_over_ = age_ >= life_;
            if (is_over_) break;
        }
    }

    void run(const Batch& batch) override {
        energize(batch, easing_);
        // The browser visits the oldest particles last, so they are the ones that find the life over.
        const std::size_t expired = std::min(expired_ - std::min(expired_, batch.first), batch.count);
        std::fill_n(batch[kEnergy], expired, 0.0);
        apply_(batch);
    }

private:
    double life_;
    Easing easing_;
    double dt_;
    BatchFunction apply_;
    double age_ = 0;
    bool is_over_ = false;
    std::size_t expired_ = 0;  // particles, in this step
};

}  // namespace

std::vector<Behaviour> read_behaviours(const Fields& emitter, std::string_view key) {
    std::vector<Behaviour> behaviours;
    const std::size_t count = emitter.list(key).size();
    for (std::size_t i = 0; i < count; ++i) {
        const Fields item = emitter.item(key, i, contracts::kItem);
        const contracts::Type* type = item.type("type", contracts::kBehaviours, "behaviour");
        if (type == nullptr) continue;
        item.require_known(*type, item.pointer("properties"));
        const Fields fields = item.object("properties", *type);
        behaviours.push_back({reader_for(*type, kBehaviourReaders)(fields), fields.lifetime("life"),
                              read_easing(fields), fields.boolean("isEnabled"), item.pointer()});
    }
    return behaviours;
}

bool any_has(const std::vector<Behaviour>& behaviours, bool BehaviourRule::Traits::*trait) {
    return std::any_of(behaviours.begin(), behaviours.end(),
                       [&](const Behaviour& item) { return item.rule->traits().*trait; });
}

bool any_enabled_has(const std::vector<Behaviour>& behaviours, bool BehaviourRule::Traits::*trait) {
    return std::any_of(behaviours.begin(), behaviours.end(),
                       [&](const Behaviour& item) { return item.is_enabled && item.rule->traits().*trait; });
}

void BehaviourCompiler::add_each_step(Channel channel, double amount) {
    if (amount == 0) return;
    if (program.layout->storage(channel) == Layout::Storage::constant) program.layout->store(channel);
    program.add_update(
        [=](const Batch& batch) { kernels::add_constant(batch[channel], batch.count, amount); });
}

void BehaviourCompiler::add_fade(BatchFunction apply) {
    program.update.emplace_back(AgeingFade(behaviour_, dt, std::move(apply)));
}

void BehaviourCompiler::add_appearance(std::initializer_list<Channel> outputs, BatchFunction apply) {
    if (!defers_appearance_) {
        for (const Channel channel : outputs) program.layout->store(channel);
        return add_fade(std::move(apply));
    }
    for (const Channel channel : outputs) program.layout->make_temporary(channel);
    program.appearance.emplace_back(
        [easing = behaviour_.easing, apply = std::move(apply)](const Batch& batch) {
            energize(batch, easing);
            apply(batch);
        });
}

}  // namespace nebula::classic
