// Where a run cannot show all that an emitter does, a golden also holds it to its text.
#pragma once

#include <set>
#include <string>

#include "libnebula/check/golden/golden.hpp"
#include "libnebula/core/json.hpp"

namespace nebula::golden {

// Hashes what an emitter's text says, and not how it is spelt.
class SourceHasher {
public:
    // The assets in `named` are compared by their content, so their refs do not count.
    SourceHasher(const Json& effect, const AssetContents& named);

    // Without its children, which have hashes of their own.
    std::string hash_of(const Json& emitter) const;

private:
    void append(const Json& value, std::string& text) const;
    void append_members(const Json& object, std::string& text) const;

    const AssetContents& named_;
    std::set<const Json*> zones_;  // in which the order of keys is data
};

}  // namespace nebula::golden
