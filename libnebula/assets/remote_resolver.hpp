// What the loader asks of the network. libnebula holds no client: libhttp implements this.
#pragma once

#include "nebula/diagnostic.hpp"
#include "nebula/resolver.hpp"

namespace nebula {

class RemoteResolver : public AssetResolver {
public:
    // Whether an address that an effect names may be asked.
    virtual bool follows_urls() const = 0;

    // Throws when it cannot be had, or lacks the hash that is `expected`. Adds any warning to `warnings`.
    virtual Asset resolve_url(std::string_view url, const std::optional<AssetRef>& expected,
                              Diagnostics& warnings) const = 0;
};

}  // namespace nebula
