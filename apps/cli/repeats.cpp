#include "apps/cli/repeats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "libnebula/core/text.hpp"

namespace nebula::cli {

std::string Repeated::count_note() const {
    return others.empty() ? "" : fmt::format(" ({} times)", others.size() + 1);
}

std::string Repeated::other_places(std::size_t most) const {
    std::vector<std::string> places;
    for (const Diagnostic& other : others) {
        if (other.line != 0) {
            places.push_back(fmt::format("{}:{}", other.line, other.column));
        } else if (!other.pointer.empty()) {
            places.push_back(clip(other.pointer));
        }
    }
    if (places.size() <= most) return join(places, ", ");
    return fmt::format("{} and {} more", join({places.data(), most}, ", "), places.size() - most);
}

std::vector<Repeated> fold_repeats(const Diagnostics& findings) {
    std::map<std::tuple<std::string_view, Severity, std::string_view, std::string_view>, std::size_t> indices;
    std::vector<Repeated> folded;
    for (const Diagnostic& found : findings) {
        const auto [known, is_new] =
            indices.try_emplace({found.code, found.severity, found.message, found.fix}, folded.size());
        if (is_new) {
            folded.push_back({found, {}});
        } else {
            folded[known->second].others.push_back(found);
        }
    }
    return folded;
}

bool is_about_project(const Diagnostic& finding) {
    return finding.code == codes::kNeedsResolver.name || finding.code == codes::kGoldenNarrow.name;
}

std::vector<ProjectFinding> fold_project_findings(std::span<const FileReport> reports) {
    std::vector<ProjectFinding> folded;
    for (const FileReport& report : reports) {
        for (const Diagnostic& found : report.diagnostics) {
            if (!is_about_project(found)) continue;
            const auto known = std::find_if(folded.begin(), folded.end(), [&](const ProjectFinding& other) {
                return other.first.code == found.code;
            });
            if (known == folded.end()) {
                folded.push_back({report.path, found});
            } else {
                ++known->effects;
            }
        }
    }
    return folded;
}

}  // namespace nebula::cli
