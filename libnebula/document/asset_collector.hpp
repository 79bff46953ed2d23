#pragma once

#include <span>

#include "libnebula/core/json.hpp"
#include "nebula/document.hpp"

namespace nebula {

struct CollectedAssets {
    AssetUses uses;
    Diagnostics diagnostics;
    bool rewrote_effect = false;
};

// Whether the name of an asset is a URL.
bool is_remote(std::string_view text);

// Turns every form of asset into a ref and fetches the bytes of every ref, from `pending` or the resolver.
CollectedAssets collect_assets(Json& effect, std::span<const Asset> pending, const AssetResolver& resolver,
                               const DocumentOptions& options);

}  // namespace nebula
