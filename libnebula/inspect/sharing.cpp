#include "libnebula/inspect/sharing.hpp"

#include <algorithm>

namespace nebula {

void Sharing::add_effect(const std::vector<AssetSummary>& assets) {
    for (const AssetSummary& asset : assets) {
        uses += asset.pointers.size();
        embedded_bytes += (asset.bytes + 2) / 3 * 4 * asset.pointers.size();
        bundled_bytes += asset.bytes;
        const auto [entry, is_new] = entries_.emplace(asset.ref, Entry{asset});
        ++entry->second.effects;
        if (is_new) shared_bytes += asset.bytes;
    }
}

std::vector<Sharing::Entry> Sharing::shared() const {
    std::vector<Entry> shared;
    for (const auto& [ref, entry] : entries_) {
        if (entry.effects > 1) shared.push_back(entry);
    }
    std::stable_sort(shared.begin(), shared.end(),
                     [](const Entry& a, const Entry& b) { return a.saved_bytes() > b.saved_bytes(); });
    return shared;
}

}  // namespace nebula
