#include <algorithm>
#include <cmath>
#include <utility>

#include "libnebula/core/usage.hpp"
#include "libnebula/kinds/run.hpp"
#include "libnebula/runtime/system_state.hpp"
#include "libnebula/sim/records.hpp"

namespace nebula {
namespace {

void check_amount(double value, const char* name) {
    if (!(value >= 0 && value < 1e15))
        fail(codes::kUsage, std::string(name) + " must be a finite number, 0 or more");
}

const DocumentState& document_in(const Effect& effect) {
    return state_of(effect.document());
}

Simulation start(const Effect& effect, const SystemOptions& options, std::optional<Look> look) {
    return document_in(effect).placing_errors(
        [&] { return start_run(state_of(effect).spec, options, look); });
}

}  // namespace

System::System(const Effect& effect, const SystemOptions& options) {
    require(options.modules == nullptr, "give modules of your own to the Effect, in EffectOptions");
    const std::optional<Look> look =
        options.is_drawable.value_or(true) ? std::optional(options.look) : std::nullopt;
    const Effect& targeted = effect_for(effect, options.target);
    state_ =
        std::make_unique<SystemState>(SystemState{targeted, options, look, start(targeted, options, look)});
}

System System::load(std::string text, const AssetResolver& assets, const SystemOptions& options) {
    const Document document = read_document(std::move(text), assets,
                                            {.limits = options.limits, .missing_asset = Severity::warning});
    SystemOptions settled = options;
    settled.modules = nullptr;
    settled.is_drawable = options.is_drawable.value_or(false);
    return System(Effect(document, {.modules = options.modules, .target = options.target}), settled);
}

System::System(const System& other) : state_(std::make_unique<SystemState>(*other.state_)) {}

System& System::operator=(const System& other) {
    return *this = System(other);
}

System::System(System&& other) noexcept = default;
System& System::operator=(System&& other) noexcept = default;
System::~System() = default;

const SystemState& state_of(const System& system) {
    return *system.state_;
}

void System::step(std::uint64_t count) {
    try {
        for (std::uint64_t i = 0; i < count; ++i) state_->simulation.step();
    } catch (const Error& error) {
        reset();
        throw Error(document_in(state_->effect).placed(error.diagnostics()));
    }
}

void System::reset() {
    state_->simulation = start(state_->effect, state_->options, state_->look);
    state_->time_owed = 0;
}

void System::seek(double seconds) {
    SystemState& state = *state_;
    const double nearest = std::round(seconds / state.options.dt);
    check_amount(nearest, "the time to seek to");
    const auto target = static_cast<std::uint64_t>(nearest);

    const bool goes_back = target < steps();
    const Simulation* checkpoint = state.checkpoints.latest_up_to(target);
    if (checkpoint != nullptr && (goes_back || checkpoint->steps() > steps())) {
        state.simulation = Simulation(*checkpoint);
    } else if (goes_back) {
        reset();
    }
    state.time_owed = 0;
    while (steps() < target) {
        step();
        state.checkpoints.offer(state.simulation);
    }
}

std::uint64_t System::tick(double elapsed_seconds) {
    check_amount(elapsed_seconds, "the elapsed time");
    SystemState& state = *state_;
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
    return state_->simulation.steps();
}

double System::time() const {
    return static_cast<double>(steps()) * state_->options.dt;
}

bool System::has_ended() const {
    return state_->simulation.has_ended();
}

Counts System::counts() const {
    return state_->simulation.counts();
}

void System::for_each_record(const std::function<void(const Record&)>& visit) const {
    nebula::for_each_record(state_->simulation, visit);
}

std::vector<Record> System::records() const {
    std::vector<Record> all;
    all.reserve(static_cast<std::size_t>(counts().particles));
    for_each_record([&](const Record& record) { all.push_back(record); });
    return all;
}

std::string System::digest() const {
    return digest_of(state_->simulation);
}

Diagnostics System::warnings() const {
    const Effect& effect = state_->effect;
    Diagnostics all = effect.document().warnings();
    append(all, effect.warnings());
    append(all, document_in(effect).placed(state_->simulation.warnings()));
    return all;
}

void System::for_each_instance_buffer(const std::function<void(const InstanceBuffer&)>& visit) {
    for (const auto& emitter : state_of(state_->effect).spec.emitters) {
        if (const auto buffer = emitter->fill_instance_buffer(state_->simulation, state_->instances))
            visit(*buffer);
    }
}

}  // namespace nebula
