#include "libnebula/sim/kinds/lempo_records.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/json_writer.hpp"
#include "libnebula/effect/lempo.hpp"
#include "libnebula/sim/kinds/lempo_channels.hpp"

namespace nebula {
namespace {

using namespace lempo;

std::string_view name_of(Shape shape) {
    return contracts::kLempoShapes.at(static_cast<std::size_t>(shape));
}

Json tracks_of(const lempo::Timeline& timeline) {
    Json tracks = Json::array();
    for (const State& state : timeline.states) {
        const auto level = [&](std::size_t part) { return static_cast<int>(state.colour[part]); };
        tracks.push_back({{"duration", state.duration},
                          {"shape", name_of(state.shape)},
                          {"easing", contracts::kLempoEasings.at(static_cast<std::size_t>(state.easing))},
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
            name_of(shape),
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

}  // namespace

void write_lempo_dump_line(const Simulation& simulation, const std::function<void(std::string_view)>& write) {
    write(fmt::format(R"({{"step":{},"fields":{},"particles":[)", simulation.steps(),
                      write_json(contracts::kLempoRecordFields, kCompactJson)));
    std::string separator;
    for (const Node& node : simulation.nodes()) {
        if (!node.spec.lempo) continue;
        const lempo::Timeline& timeline = node.spec.lempo->timeline;
        const ParticleStore& particles = node.instances[0].particles;
        const Json tracks = tracks_of(timeline);
        std::vector<std::size_t> by_slot(particles.size());
        for (std::size_t i = 0; i < particles.size(); ++i)
            by_slot[static_cast<std::size_t>(particles.value(kSlot, i))] = i;
        for (const std::size_t index : by_slot)
            write(std::exchange(separator, ",") +
                  write_json(record_of(particles, index, timeline.states[0].shape, tracks), kCompactJson));
    }
    write("]}\n");
}

}  // namespace nebula
