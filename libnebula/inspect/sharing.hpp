// What a library of effects saves by storing each asset once.
#pragma once

#include <map>

#include "libnebula/inspect/survey.hpp"

namespace nebula {

class Sharing {
public:
    struct Entry {
        AssetSummary asset;
        std::size_t effects = 0;

        std::uint64_t saved_bytes() const { return asset.bytes * (effects - 1); }
    };

    void add_effect(const std::vector<AssetSummary>& assets);

    std::size_t distinct_assets() const { return entries_.size(); }
    // The assets that several effects use, the greatest saving first.
    std::vector<Entry> shared() const;

    std::size_t uses = 0;
    std::uint64_t embedded_bytes = 0;  // each use as base64, as the editor saves it
    std::uint64_t bundled_bytes = 0;   // once in each effect
    std::uint64_t shared_bytes = 0;    // once in all

private:
    std::map<AssetRef, Entry> entries_;
};

}  // namespace nebula
