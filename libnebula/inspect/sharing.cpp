#include <algorithm>

#include "nebula/inspect.hpp"

namespace nebula {
namespace {

std::uint64_t saved_bytes(const Sharing::Entry& entry) {
    return entry.asset.bytes * (entry.effects - 1);
}

}  // namespace

void Sharing::add_effect(const std::vector<AssetSummary>& assets) {
    for (const AssetSummary& asset : assets) {
        const std::uint64_t base64_bytes = (asset.bytes + 2) / 3 * 4;
        totals_.uses += asset.pointers.size();
        totals_.embedded_bytes += base64_bytes * asset.pointers.size();
        totals_.bundled_bytes += asset.bytes;
        const auto [entry, is_new] = entries_.emplace(asset.ref, Entry{asset});
        ++entry->second.effects;
        if (is_new) totals_.shared_bytes += asset.bytes;
    }
    totals_.assets = entries_.size();
}

std::vector<Sharing::Entry> Sharing::shared() const {
    std::vector<Entry> shared;
    for (const auto& [ref, entry] : entries_) {
        if (entry.effects > 1) shared.push_back(entry);
    }
    std::stable_sort(shared.begin(), shared.end(),
                     [](const Entry& a, const Entry& b) { return saved_bytes(a) > saved_bytes(b); });
    return shared;
}

}  // namespace nebula
