#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "libnebula/check/golden/golden.hpp"
#include "libnebula/document/document_state.hpp"
#include "libnebula/kinds/emitter_model.hpp"

namespace nebula::golden {

// Names an asset by its pixels or samples, so that a file which is only compressed anew is no change.
class AssetNamer {
public:
    // Decoders may differ in the last bit from build to build, so a file that is `known` keeps its name.
    AssetNamer(const DocumentState& document, AssetContents known)
        : document_(document), known_(std::move(known)) {}

    std::string image(const AssetRef& ref);
    std::string sound(const AssetRef& ref);
    // Those that have been asked for.
    const AssetContents& named() const { return named_; }

private:
    using Describe = std::string (*)(std::string_view bytes, const Limits& limits);
    std::string name(const AssetRef& ref, Describe describe);

    const DocumentState& document_;
    AssetContents known_;
    AssetContents named_;
};

// Nothing, for an emitter that gave birth to no particle.
Appearance appearance_of(const EmitterModel& emitter, const Motion& motion, AssetNamer& assets);

// The first digits of the SHA-256.
std::string short_hash(std::string_view bytes);

}  // namespace nebula::golden
