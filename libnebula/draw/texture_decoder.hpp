#pragma once

#include <optional>
#include <utility>

#include "nebula/buffers.hpp"
#include "nebula/document.hpp"

namespace nebula {

// Gives the pixels of a texture that has an asset. Throws for an image that does not decode.
class TextureDecoder {
public:
    TextureDecoder(const AssetUses& assets, const Limits& limits) : assets_(assets), limits_(limits) {}

    Image operator()(const TextureSource& source);

private:
    const AssetUses& assets_;
    Limits limits_;
    std::optional<std::pair<AssetRef, Image>> last_sheet_;  // its frames are asked for in a row
};

}  // namespace nebula
