#include "libnebula/inspect/divergence.hpp"

#include <tuple>

#include "libnebula/sim/records.hpp"

namespace nebula {
namespace {

constexpr std::uint64_t kMostWork = 200'000'000;  // in plain particle-steps: a few seconds

auto identity_of(const Record& record) {
    return std::tie(record.emitter, record.instance, record.spawn);
}

Divergence at(const Record& record, std::string_view field, std::optional<double> before,
              std::optional<double> after) {
    return {std::string(record.emitter), record.instance, record.spawn, field, before, after};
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

}  // namespace

MotionComparison compare_motion(const std::function<const Simulation&()>& step_before,
                                const std::function<const Simulation&()>& step_after,
                                std::uint64_t most_steps) {
    MotionComparison result;
    std::vector<Record> records;
    for (std::uint64_t work = 0; work < kMostWork && result.steps < most_steps;) {
        const Simulation &before = step_before(), &after = step_after();
        ++result.steps;
        records.clear();
        for_each_record(before, [&](const Record& record) { records.push_back(record); });
        result.divergence = first_difference(records, after);
        result.have_ended = before.has_ended() && after.has_ended();
        if (result.divergence || result.have_ended) break;
        work += before.cost_of_step() + after.cost_of_step();
    }
    return result;
}

}  // namespace nebula
