#include "apps/step/summary.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "apps/cli/support.hpp"

namespace nebula::cli {
namespace {

std::string describe_bounds(const std::optional<RunSummary::Box>& bounds) {
    if (!bounds) return "none";
    return fmt::format("x {:.4g} to {:.4g}, y {:.4g} to {:.4g}, z {:.4g} to {:.4g}", bounds->least[0],
                       bounds->most[0], bounds->least[1], bounds->most[1], bounds->least[2], bounds->most[2]);
}

Json to_list(Vec3 point) {
    return {point.x, point.y, point.z};
}

std::string describe_end(const RunSummary& summary, double dt) {
    if (!summary.end_step) return summary.is_endless ? "never" : "not soon; a later --at may find it";
    return fmt::format("at step {} ({:.2f} s)", *summary.end_step,
                       static_cast<double>(*summary.end_step) * dt);
}

}  // namespace

std::vector<std::string> describe(const RunSummary& summary, const SystemOptions& system, bool is_portable) {
    const std::uint64_t last = summary.steps.back().step;
    std::vector<std::string> lines{fmt::format("{} at step {} ({:.2f} s) with seed {}",
                                               counted(summary.counts.particles, "particle"), last,
                                               static_cast<double>(last) * system.dt, system.seed)};
    for (const RunSummary::EmitterCounts& emitter : summary.emitters) {
        lines.push_back(fmt::format("  emitter {}: {} alive, peak {}, {} born", emitter.path,
                                    emitter.particles, emitter.peak_particles, emitter.births));
    }
    lines.push_back("peak: " + counted(summary.counts.peak_particles, "particle"));
    lines.push_back("bounds: " + describe_bounds(summary.bounds));
    lines.push_back("ends: " + describe_end(summary, system.dt));
    const std::string_view label = is_portable ? "digest" : "GPU digest (not portable)";
    for (const RunSummary::Step& step : summary.steps) {
        lines.push_back(summary.steps.size() == 1
                            ? fmt::format("{}: {}", label, step.digest)
                            : fmt::format("{} at step {}: {}", label, step.step, step.digest));
    }
    return lines;
}

void add_to_report(const RunSummary& summary, const SystemOptions& system, Json& file) {
    file["seed"] = system.seed;
    file["dt"] = system.dt;
    file["build"] = platform::this_build() == platform::Build::native ? "native" : "webassembly";
    Json& steps = file["steps"] = Json::array();
    for (const RunSummary::Step& step : summary.steps) {
        steps.push_back({{"step", step.step}, {"particles", step.particles}, {"digest", step.digest}});
    }
    Json& emitters = file["emitters"] = Json::array();
    for (const RunSummary::EmitterCounts& emitter : summary.emitters) {
        emitters.push_back({{"emitter", emitter.path},
                            {"particles", emitter.particles},
                            {"peak", emitter.peak_particles},
                            {"born", emitter.births}});
    }
    file["peak"] = summary.counts.peak_particles;
    file["bounds"] = nullptr;
    if (const auto& bounds = summary.bounds)
        file["bounds"] = {{"min", to_list(bounds->least)}, {"max", to_list(bounds->most)}};
    file["endless"] = summary.is_endless;
    file["endStep"] = summary.end_step ? Json(*summary.end_step) : Json();
}

}  // namespace nebula::cli
