#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "libnebula/core/json_writer.hpp"
#include "libnebula/kinds/lempo/channels.hpp"
#include "libnebula/kinds/lempo/spec.hpp"
#include "libnebula/kinds/lempo_records.hpp"

namespace nebula {
namespace {

using namespace lempo;

Json tracks_of(const Lifecycle& lifecycle) {
    Json tracks = Json::array();
    for (const State& state : lifecycle.states) {
        const auto level = [&](std::size_t part) { return static_cast<int>(state.colour[part]); };
        tracks.push_back({{"duration", state.duration},
                          {"shape", name_of(kShapeNames, state.shape)},
                          {"easing", name_of(kEasingNames, state.easing)},
                          {"size", state.size},
                          {"sizeMax", state.size_max},
                          {"color", fmt::format("#{:02x}{:02x}{:02x}", level(0), level(1), level(2))},
                          {"opacity", state.opacity},
                          {"minSpeed", state.speed},
                          {"maxSpeed", state.speed_max}});
    }
    return tracks;
}

// The four fields after the age are placeholders in Lempo too.
Json record_of(const ParticleStore& particles, std::size_t index, Shape shape, const Json& tracks) {
    using enum Channel;
    const auto of = [&](Channel channel) { return particles.value(channel, index) + 0.0; };
    return {of(x),
            of(y),
            of(vx),
            of(vy),
            of(age),
            "",
            "",
            0,
            0,
            of(life),
            of(z),
            of(vz),
            name_of(kShapeNames, shape),
            tracks,
            of(kDirection),
            of(kDirection + 1),
            of(kDirection + 2),
            of(kGathered),
            of(kGathered + 1),
            of(kGathered + 2),
            of(kSizeRatio),
            of(kSpeedRatio)};
}

const LempoEmitter* as_lempo(const EmitterModel* emitter) {
    return model_as<const LempoEmitter>(emitter);
}

}  // namespace

bool has_lempo_records(const EffectSpec& effect) {
    return std::any_of(effect.top_level.begin(), effect.top_level.end(), as_lempo);
}

void write_lempo_dump_line(const EffectSpec& effect, const Simulation& simulation, const ByteSink& write) {
    write(fmt::format(R"({{"step":{},"fields":{},"particles":[)", simulation.steps(),
                      write_json(contracts::kLempoRecordFields, kCompactJson)));
    std::string separator;
    for (const EmitterModel* emitter : effect.top_level) {
        if (as_lempo(emitter) == nullptr) continue;
        const Lifecycle& lifecycle = as_lempo(emitter)->lifecycle;
        const ParticleStore& particles = simulation.nodes()[emitter->index].instances[0].particles;
        const Json tracks = tracks_of(lifecycle);
        std::vector<std::size_t> by_slot(particles.size());
        for (std::size_t i = 0; i < particles.size(); ++i)
            by_slot[static_cast<std::size_t>(particles.value(kSlot, i))] = i;
        for (const std::size_t index : by_slot)
            write(std::exchange(separator, ",") +
                  write_json(record_of(particles, index, lifecycle.states[0].shape, tracks), kCompactJson));
    }
    write("]}\n");
}

}  // namespace nebula
