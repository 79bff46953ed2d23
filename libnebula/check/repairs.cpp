#include <algorithm>
#include <set>

#include "libnebula/document/document_state.hpp"
#include "libnebula/kinds/repairer.hpp"
#include "nebula/migrate.hpp"

namespace nebula {

std::vector<std::string> optional_repairs() {
    std::vector<std::string> names;
    for (const Code& code : {codes::kDriftKeysIgnored, codes::kRadiusKeysIgnored, codes::kZoneKeysOutOfOrder,
                             codes::kUnknownName, codes::kColourMisread}) {
        names.emplace_back(code.name);
    }
    return names;
}

RepairedDocument repair(Document document, const RepairOptions& options) {
    if (document.saved().is_lempo_file) return {std::move(document), {}};
    const std::set<std::string, std::less<>> named(options.codes.begin(), options.codes.end());
    DocumentState state = take_state(std::move(document));
    Diagnostics changes = state.edit([&](Json& effect) {
        const std::vector<Part> parts = list_parts(effect);
        Repairer repairer(named);
        // From the inside out, since adding a key to an object moves what is in it.
        std::for_each(parts.rbegin(), parts.rend(),
                      [&](const Part& part) { part.kind->repair(part, repairer); });
        return std::move(repairer.notes);
    });
    return {document_of(std::move(state)), std::move(changes)};
}

}  // namespace nebula
