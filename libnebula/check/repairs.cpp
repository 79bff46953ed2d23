#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "libnebula/document/document_state.hpp"
#include "libnebula/kinds/repairer.hpp"
#include "libnebula/kinds/text_rules.hpp"
#include "nebula/migrate.hpp"
#include "nebula/modules.hpp"

namespace nebula {
namespace {

struct OptionalRepair {
    Code code;
    std::string_view obstacle;  // why a finding is still there after it
};

constexpr std::string_view kBothSpellings =
    "both spellings are there, and either may be the one that is meant";

constexpr std::array<OptionalRepair, 5> kOptionalRepairs{{
    {codes::kDriftKeysIgnored, kBothSpellings},
    {codes::kRadiusKeysIgnored, kBothSpellings},
    {codes::kZoneKeysOutOfOrder, "the keys do not name each value that the zone takes"},
    {codes::kUnknownName, "no real name is within one letter of it"},
    {codes::kColourMisread, "it does not spell a colour as CSS does"},
}};

// What the readers find inside a document of another format, which has no parts to repair.
Diagnostics found_by_readers(const DocumentState& document) {
    Diagnostics found;
    Emitters emitters;
    const ModuleRegistry modules;
    const Reading reading{built_in_kinds(), document.assets(), modules, emitters, found};
    const Json& written = document.effect().at("emitters");
    for (std::size_t i = 0; i < written.size(); ++i) {
        const Kind* kind = find_kind(reading.kinds, written[i]);
        if (kind != nullptr)
            kind->read(written[i], {std::to_string(i), child_pointer("/emitters", i)}, reading);
    }
    return found;
}

// The findings that `named` repairs were to cure, and that are still there.
Diagnostics find_declined(const DocumentState& document, const std::set<std::string, std::less<>>& named) {
    if (named.empty()) return {};
    Diagnostics declined;
    const auto decline = [&](const Diagnostic& finding, std::string_view obstacle) {
        if (!named.contains(finding.code)) return;
        declined.push_back(diagnose(
            codes::kNotRepaired,
            fmt::format("{} was not repaired, because {}: {}", finding.code, obstacle, finding.message),
            finding.fix, finding.pointer));
    };
    for (const Diagnostic& finding : check_text(document.effect())) {
        for (const OptionalRepair& optional : kOptionalRepairs) {
            if (optional.code.name == finding.code) decline(finding, optional.obstacle);
        }
    }
    for (const Diagnostic& finding : found_by_readers(document))
        decline(finding, "a Lempo document is only healed");
    return declined;
}

}  // namespace

std::vector<std::string> optional_repairs() {
    std::vector<std::string> names;
    names.reserve(kOptionalRepairs.size());
    for (const OptionalRepair& optional : kOptionalRepairs) names.emplace_back(optional.code.name);
    return names;
}

RepairedDocument repair(Document document, const RepairOptions& options) {
    const std::set<std::string, std::less<>> named(options.codes.begin(), options.codes.end());
    DocumentState state = take_state(std::move(document));
    Diagnostics changes = state.edit([&](Json& effect) {
        if (state.saved().is_lempo_file) return Diagnostics();
        const std::vector<Part> parts = list_parts(effect);
        Repairer repairer(named);
        // From the inside out, since adding a key to an object moves what is in it.
        std::for_each(parts.rbegin(), parts.rend(),
                      [&](const Part& part) { part.kind->repair(part, repairer); });
        return std::move(repairer.notes);
    });
    Diagnostics declined = state.placed(find_declined(state, named));
    sort_by_place(declined);
    return {document_of(std::move(state)), std::move(changes), std::move(declined)};
}

}  // namespace nebula
