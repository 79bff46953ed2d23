#include <cmath>
#include <tuple>

#include "libnebula/document/document_state.hpp"
#include "libnebula/kinds/run.hpp"
#include "libnebula/runtime/effect_state.hpp"
#include "libnebula/sim/records.hpp"
#include "libnebula/sim/work_budget.hpp"
#include "nebula/compare.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kMostComparingWork = 200'000'000;  // in plain particle-steps: a few seconds

auto identity_of(const Record& record) {
    return std::tie(record.emitter, record.instance, record.spawn);
}

Divergence at(const Record& record, std::string_view field, std::optional<double> before,
              std::optional<double> after) {
    return {std::string(record.emitter), record.instance, record.spawn, std::string(field), before, after};
}

std::optional<Divergence> compare_fields(const Record& before, const Record& after) {
    const RecordNumbers old_values = numbers_of(before), new_values = numbers_of(after);
    for (std::size_t i = 0; i < old_values.size(); ++i) {
        const bool are_both_nan = std::isnan(old_values[i]) && std::isnan(new_values[i]);
        if (old_values[i] != new_values[i] && !are_both_nan)
            return at(after, contracts::kRecordFields[i + 1], old_values[i], new_values[i]);
    }
    return std::nullopt;
}

std::optional<Divergence> first_difference(const std::vector<Record>& before, const Simulation& after) {
    std::optional<Divergence> found;
    auto old = before.begin();
    for_each_record(after, [&](const Record& record) {
        if (found) return;
        if (old == before.end() || identity_of(record) < identity_of(*old)) {
            found = at(record, {}, std::nullopt, 0);
        } else {
            found = identity_of(*old) < identity_of(record) ? at(*old, {}, 0, std::nullopt)
                                                            : compare_fields(*old, record);
            ++old;
        }
    });
    return found || old == before.end() ? found : at(*old, {}, 0, std::nullopt);
}

// One of the two runs. What goes wrong with it goes into `faults`, and ends it.
class Side {
public:
    Side(const Playing& playing, std::uint64_t most_steps, Diagnostics& faults)
        : document_(state_of(playing.document)), faults_(faults) {
        try {
            effect_.emplace(playing.document, EffectOptions{.target = playing.system.target});
        } catch (const Error& error) {
            faults_ = error.diagnostics();
            return;
        }
        SystemOptions system = playing.system;
        system.planned_steps = most_steps;
        attempt([&] { simulation_.emplace(start_run(state_of(*effect_).spec, system)); });
    }

    // Returns whether it got through.
    bool step(WorkBudget& budget) {
        return attempt([&] { budget.step(*simulation_); });
    }

    const Simulation& simulation() const { return *simulation_; }

private:
    bool attempt(const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            faults_ = document_.placed(error.diagnostics());
            return false;
        }
    }

    const DocumentState& document_;
    Diagnostics& faults_;
    std::optional<Effect> effect_;
    std::optional<Simulation> simulation_;
};

void step_side_by_side(Side& old_side, Side& new_side, std::uint64_t most_steps, MotionComparison& result) {
    const Simulation& before = old_side.simulation();
    const Simulation& after = new_side.simulation();
    std::vector<Record> records;
    for (WorkBudget budget(kMostComparingWork); !budget.is_spent() && result.steps < most_steps;) {
        if (!old_side.step(budget) || !new_side.step(budget)) return;
        ++result.steps;
        records.clear();
        for_each_record(before, [&](const Record& record) { records.push_back(record); });
        result.divergence = first_difference(records, after);
        result.have_ended = before.has_ended() && after.has_ended();
        if (result.divergence || result.have_ended) return;
    }
}

}  // namespace

MotionComparison compare_motion(const Playing& before, const Playing& after, std::uint64_t most_steps) {
    MotionComparison result;
    Side old_side(before, most_steps, result.faults_before);
    Side new_side(after, most_steps, result.faults_after);
    if (result.was_made()) step_side_by_side(old_side, new_side, most_steps, result);
    return result;
}

MotionComparison compare_motion(const Document& before, const Document& after, const SurveyOptions& options) {
    return compare_motion(Playing{before, options.system}, Playing{after, options.system},
                          options.most_steps);
}

}  // namespace nebula
