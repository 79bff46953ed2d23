#include "nebula/system.hpp"

#include <algorithm>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/effect/modules.hpp"
#include "libnebula/effect/read_effect.hpp"
#include "libnebula/sim/kinds/instances.hpp"
#include "libnebula/sim/records.hpp"

namespace nebula {
namespace {

static_assert(SystemOptions().dt == contracts::kStep);

void check_amount(double value, const char* name) {
    if (!(value >= 0 && value < 1e15))
        fail(codes::kUsage, std::string(name) + " must be a finite number, 0 or more");
}

}  // namespace

struct System::State {
    DocumentState document;
    SystemOptions options;
    EffectSpec effect;
    std::unique_ptr<Simulation> simulation;
    double time_scale = 1;
    double time_owed = 0;
    std::vector<Instance> instances;
};

System::System(std::unique_ptr<State> state) : state_(std::move(state)) {}
System::System(System&& other) noexcept = default;
System& System::operator=(System&& other) noexcept = default;
System::~System() = default;

System System::load(std::string text, const AssetResolver& assets, const SystemOptions& options) {
    check_limit(contracts::kDocumentBytesLimit, options.limits, text.size(), "the effect");
    DocumentState document(SourceText(FileContent(std::move(text))), assets,
                           {options.limits, Severity::warning});
    System system(std::make_unique<State>(State{std::move(document), options}));
    State& state = *system.state_;
    state.document.placing_errors([&] {
        state.effect =
            read_effect(state.document, options.modules != nullptr ? *options.modules : ModuleRegistry());
        system.reset();
    });
    return system;
}

void System::step(std::uint64_t count) {
    try {
        for (std::uint64_t i = 0; i < count; ++i) state_->simulation->step();
    } catch (const Error& error) {
        reset();
        throw Error(state_->document.placed(error.diagnostics()));
    }
}

void System::reset() {
    state_->simulation = std::make_unique<Simulation>(state_->effect, state_->options);
    state_->time_owed = 0;
}

void System::seek(double seconds) {
    const double nearest = std::round(seconds / state_->options.dt);
    check_amount(nearest, "the time to seek to");
    const auto target = static_cast<std::uint64_t>(nearest);
    if (target < steps()) reset();
    state_->time_owed = 0;
    step(target - steps());
}

std::uint64_t System::tick(double elapsed_seconds) {
    check_amount(elapsed_seconds, "the elapsed time");
    State& state = *state_;
    const auto most =
        static_cast<std::uint64_t>(std::ceil(contracts::kMaxStepsPerTick * std::max(state.time_scale, 1.0)));
    std::uint64_t taken = 0;
    for (state.time_owed += elapsed_seconds * state.time_scale;
         state.time_owed >= state.options.dt && taken < most; ++taken) {
        step();
        state.time_owed -= state.options.dt;
    }
    if (state.time_owed >= state.options.dt) state.time_owed = 0;
    return taken;
}

void System::set_time_scale(double scale) {
    check_amount(scale, "the time scale");
    state_->time_scale = scale;
}

std::uint64_t System::steps() const {
    return state_->simulation->steps();
}

double System::time() const {
    return static_cast<double>(steps()) * state_->options.dt;
}

bool System::has_ended() const {
    return state_->simulation->has_ended();
}

Counts System::counts() const {
    return state_->simulation->counts();
}

Diagnostics System::warnings() const {
    Diagnostics all = state_->document.warnings();
    append(all, state_->document.placed(state_->effect.warnings));
    append(all, state_->document.placed(state_->simulation->warnings()));
    return all;
}

void System::for_each_record(const std::function<void(const Record&)>& visit) const {
    nebula::for_each_record(*state_->simulation, visit);
}

std::vector<Record> System::records() const {
    std::vector<Record> all;
    all.reserve(counts().particles);
    for_each_record([&](const Record& record) { all.push_back(record); });
    return all;
}

void System::for_each_instance_buffer(const std::function<void(const InstanceBuffer&)>& visit) {
    const AssetUses& assets = state_->document.assets();
    for (const Node& node : state_->simulation->nodes()) {
        const EmitterSpec& spec = node.spec;
        if (!spec.modules) continue;
        pack_instances(node.instances[0], state_->instances);
        const auto use = spec.sprite.texture ? assets.find(*spec.sprite.texture) : assets.end();
        visit({spec.path, spec.id, spec.modules->blend_mode,
               use != assets.end() ? &use->second.asset : nullptr, state_->instances});
    }
}

std::string System::digest() const {
    return digest_of(*state_->simulation);
}

}  // namespace nebula
