#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "apps/verify/project_changes.hpp"

namespace nebula::cli {

std::string_view name_of(EffectChange::Kind kind) {
    switch (kind) {
        case EffectChange::Kind::added:
            return "added";
        case EffectChange::Kind::removed:
            return "removed";
        case EffectChange::Kind::renamed:
            return "renamed";
        case EffectChange::Kind::changed:
            return "changed";
    }
    return {};
}

std::string count_changes(const ProjectChanges& changes) {
    using Kind = EffectChange::Kind;
    std::vector<std::string> counts;
    for (const Kind kind : {Kind::added, Kind::removed, Kind::renamed, Kind::changed}) {
        const auto count = std::count_if(changes.effects.begin(), changes.effects.end(),
                                         [&](const EffectChange& effect) { return effect.kind == kind; });
        if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(kind)));
    }
    return counts.empty() ? "no effect has changed" : join(counts, ", ");
}

std::vector<std::string> describe(const ProjectChanges& changes) {
    std::vector<std::string> lines = {
        fmt::format("since {} ({}): {}", changes.ref, changes.commit.substr(0, 7), count_changes(changes))};
    for (const EffectChange& effect : changes.effects) {
        lines.push_back(fmt::format("  {} {}{}", name_of(effect.kind),
                                    effect.old_path.empty() ? "" : effect.old_path + " to ", effect.path));
        for (const std::string& detail : effect.details) lines.push_back("    " + detail);
    }
    return lines;
}

Json to_json(const ProjectChanges& changes) {
    Json effects = Json::array();
    for (const EffectChange& effect : changes.effects) {
        Json json = {{"kind", name_of(effect.kind)}, {"path", effect.path}, {"details", effect.details}};
        if (!effect.old_path.empty()) json["oldPath"] = effect.old_path;
        effects.push_back(std::move(json));
    }
    return {{"ref", changes.ref}, {"commit", changes.commit}, {"effects", std::move(effects)}};
}

}  // namespace nebula::cli
