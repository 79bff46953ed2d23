#include "libnebula/check/golden/recorder.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "libnebula/core/json_writer.hpp"

namespace nebula::golden {
namespace {

constexpr double kLeastSeconds = 10;
constexpr double kMostSeconds = 60;

// By then a top-level emitter, and all that comes of it, has ended or has begun to repeat itself. One that
// emits for longer than any run counts as endless, since the golden holds that time by itself.
double seconds_to_settle(const Forecast& forecast) {
    const bool goes_on = forecast.emit_seconds > kMostSeconds;
    const double last_birth = goes_on ? forecast.last_change + forecast.longest_gap : forecast.emit_seconds;
    return last_birth + forecast.lineage_seconds;
}

// Sorted, and without the emitter's children and what only the editor reads.
void append_canonical(const Json& value, std::string& text) {
    constexpr std::array<std::string_view, 4> kIgnored{"children", "id", "name", "cache"};
    if (!value.is_structured()) {
        text += write_json(value, kCompactJson);
        return;
    }
    std::map<std::string, const Json*> members;
    for (const auto& item : value.items()) members[item.key()] = &item.value();
    text += '{';
    for (const auto& [key, member] : members) {
        if (std::find(kIgnored.begin(), kIgnored.end(), key) != kIgnored.end()) continue;
        append_json_string(text, key);
        append_canonical(*member, text);
    }
    text += '}';
}

std::string hash_source(const EmitterSpec& emitter, const DocumentState& document) {
    std::string text;
    append_canonical(document.effect().at(Json::json_pointer(emitter.pointer)), text);
    return short_hash(text);
}

bool has_shown_all(const Simulation& simulation, const EmitterSpec& emitter, const EmitterSpec& top_level,
                   const Motion& motion) {
    // A particle that dies in its first step is in no record, but it is heard.
    if (motion.first_step == 0) return simulation.has_ended() && (motion.born == 0 || emitter.sounds.empty());
    const double seconds = static_cast<double>(simulation.steps()) * simulation.dt();
    return simulation.has_ended() || seconds >= seconds_to_settle(top_level.forecast);
}

}  // namespace

std::uint64_t steps_to_cover(const EffectSpec& effect, double dt) {
    // Clocks tick in whole steps, so each generation of particles may run a little over its forecast.
    constexpr double kMargin = 0.5;
    double seconds = kLeastSeconds;
    for (const EmitterSpec* emitter : effect.top_level) {
        const double needed = seconds_to_settle(emitter->forecast) + kMargin;
        if (needed <= kMostSeconds) seconds = std::max(seconds, needed);
    }
    return static_cast<std::uint64_t>(std::ceil(seconds / dt)) + 1;
}

void RunRecorder::watch(const Simulation& simulation) {
    for (const Node& node : simulation.nodes()) meters_[node.spec.index].watch(simulation, node);
}

std::vector<EmitterRecord> RunRecorder::finish(const Simulation& simulation, AssetNamer& assets,
                                               bool hashes_all) const {
    std::vector<EmitterRecord> records;
    const EmitterSpec* top_level = nullptr;
    for (const auto& emitter : effect_.emitters) {
        if (emitter->depth == 0) top_level = emitter.get();
        const Forecast& forecast = emitter->forecast;
        EmitterRecord record{emitter->path, emitter->id, forecast.emit_seconds, forecast.last_change,
                             meters_[emitter->index].result()};
        record.appearance = appearance_of(*emitter, record.motion, assets);
        if (hashes_all || !has_shown_all(simulation, *emitter, *top_level, record.motion))
            record.source_hash = hash_source(*emitter, document_);
        records.push_back(std::move(record));
    }
    return records;
}

}  // namespace nebula::golden
