#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "libnebula/draw/texture.hpp"
#include "nebula/document.hpp"

namespace nebula {

// The texture that `source` describes, from the pixels of its whole asset.
std::shared_ptr<const Texture> make_texture(const Image& whole, const TextureSource& source);

// Makes a texture that has an asset. Throws for an image that does not decode.
class TextureDecoder {
public:
    // Throws when the images together are past the limit on pixels.
    TextureDecoder(const AssetUses& assets, const Limits& limits);

    std::shared_ptr<const Texture> operator()(const TextureSource& source);

private:
    const AssetUses& assets_;
    Limits limits_;
    std::optional<std::pair<AssetRef, Image>> last_sheet_;  // its frames are asked for in a row
};

}  // namespace nebula
