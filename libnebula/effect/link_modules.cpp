#include <fmt/core.h>

#include <algorithm>

#include "libnebula/core/text.hpp"
#include "libnebula/effect/module_readers.hpp"

namespace nebula::modules {
namespace {

std::vector<SpawnOnDeath*> links_of(const EmitterSpec& spec) {
    std::vector<SpawnOnDeath*> links;
    for (std::size_t i = 0; spec.modules && i < spec.modules->death.size(); ++i) {
        if (auto* link = std::get_if<SpawnOnDeath>(&spec.modules->death[i])) links.push_back(link);
    }
    return links;
}

void aim(SpawnOnDeath& link, std::vector<EmitterSpec>& emitters, Diagnostics& found) {
    std::vector<std::string_view> ids;
    std::size_t matches = 0;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        if (!emitters[i].modules || emitters[i].id.empty()) continue;
        ids.push_back(emitters[i].id);
        if (emitters[i].id == link.target_id && ++matches == 1) link.target = i;
    }
    link.target_spec = emitters[link.target].modules.get();
    if (matches == 1) return emitters[link.target].modules->incoming.push_back(link.spawner);
    found.push_back(
        diagnose(codes::kBadTarget,
                 matches > 1 ? fmt::format("{} emitters have the id \"{}\"", matches, clip(link.target_id))
                             : fmt::format("no modules emitter has the id \"{}\"{}", clip(link.target_id),
                                           did_you_mean(closest_name(link.target_id, ids))),
                 "give exactly one modules emitter that id", link.pointer));
}

// Each emitter comes after all that it spawns into. What is left out lies on a cycle, or leads to one.
std::vector<std::size_t> targets_first(const std::vector<EmitterSpec>& emitters) {
    std::vector<std::vector<std::size_t>> sources(emitters.size());
    std::vector<std::size_t> waiting(emitters.size());
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        for (const SpawnOnDeath* link : links_of(emitters[i])) sources[link->target].push_back(i);
        waiting[i] = links_of(emitters[i]).size();
        if (waiting[i] == 0) order.push_back(i);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const std::size_t source : sources[order[next]]) {
            if (--waiting[source] == 0) order.push_back(source);
        }
    }
    return order;
}

Diagnostic describe_cycle(const std::vector<EmitterSpec>& emitters, const std::vector<std::size_t>& outside) {
    std::vector<bool> is_stuck(emitters.size(), true);
    for (const std::size_t index : outside) is_stuck[index] = false;
    const auto onward = [&](std::size_t from) {
        const std::vector<SpawnOnDeath*> links = links_of(emitters[from]);
        return *std::find_if(links.begin(), links.end(),
                             [&](const SpawnOnDeath* link) { return is_stuck[link->target]; });
    };
    // A walk as long as the list of emitters must end on the cycle itself.
    auto start =
        static_cast<std::size_t>(std::find(is_stuck.begin(), is_stuck.end(), true) - is_stuck.begin());
    for (std::size_t i = 0; i < emitters.size(); ++i) start = onward(start)->target;
    std::string names = emitters[start].id;
    for (std::size_t at = start; names += " -> " + onward(at)->target_id, onward(at)->target != start;)
        at = onward(at)->target;
    return diagnose(codes::kSpawnCycle,
                    "these emitters spawn into one another without end: " + clip(names, 200),
                    "aim one of them at another emitter", onward(start)->pointer);
}

void add_timing(const Spawner& spawner, Outlook& outlook) {
    double seconds = kEndless;
    double gap = 0;
    if (const auto* rate = std::get_if<RateSpawn>(&spawner.timing)) {
        const double mean = (rate->rate.from + rate->rate.to) / 2;
        if (!(std::max(rate->rate.from, rate->rate.to) > 0)) return;
        gap = mean > 0 ? 1 / mean : 0;
    } else if (const auto* burst = std::get_if<BurstSpawn>(&spawner.timing)) {
        double clock = 0;
        std::optional<double> last_birth;
        for (const BurstSpawn::Entry& entry : burst->schedule) {
            clock = std::max(clock, entry.time);
            if (entry.count > 0) last_birth = clock;
        }
        if (!last_birth) return;
        if (burst->loops) gap = clock;
        if (!burst->loops) seconds = *last_birth;
    }
    outlook.emits = true;
    outlook.emit_seconds = std::max(outlook.emit_seconds, seconds);
    outlook.longest_gap = std::max(outlook.longest_gap, gap);
}

Outlook outlook_of(const EmitterSpec& spec, const std::vector<EmitterSpec>& emitters) {
    Outlook outlook;
    for (const Spawner& spawner : spec.modules->spawn) add_timing(spawner, outlook);
    for (const auto* spawners : {&spec.modules->spawn, &spec.modules->incoming}) {
        for (const Spawner& spawner : *spawners)
            outlook.longest_life =
                std::max({outlook.longest_life, spawner.newborn.lifetime.from, spawner.newborn.lifetime.to});
    }
    for (const SpawnOnDeath* link : links_of(spec)) {
        const Outlook& next = *emitters[link->target].outlook;
        outlook.afterlife = std::max(outlook.afterlife, next.longest_life + next.afterlife);
    }
    return outlook;
}

}  // namespace

void link_emitters(std::vector<EmitterSpec>& emitters, Diagnostics& found) {
    if (has_errors(found)) return;
    for (const EmitterSpec& spec : emitters) {
        for (SpawnOnDeath* link : links_of(spec)) aim(*link, emitters, found);
    }
    if (has_errors(found)) return;
    const std::vector<std::size_t> order = targets_first(emitters);
    if (order.size() < emitters.size()) return found.push_back(describe_cycle(emitters, order));
    for (const std::size_t index : order) {
        if (emitters[index].modules) emitters[index].outlook = outlook_of(emitters[index], emitters);
    }
}

}  // namespace nebula::modules
