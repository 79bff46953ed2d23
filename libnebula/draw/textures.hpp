// The textures of one effect, each made once.
#pragma once

#include <map>
#include <tuple>

#include "libnebula/document/document_state.hpp"
#include "libnebula/draw/texture.hpp"
#include "libnebula/effect/lempo.hpp"
#include "libnebula/effect/modules.hpp"

namespace nebula {

// What it returns lasts as long as it does. The assets must last for as long as it is asked for more.
class Textures {
public:
    Textures(const AssetUses& assets, const Limits& limits) : assets_(assets), limits_(limits) {}

    // One white texel for none. Throws, at `pointer`, for an image that does not decode.
    const Texture& image(const std::optional<AssetRef>& ref, const Material& material,
                         const std::string& pointer,
                         const std::optional<modules::Frame>& frame = std::nullopt);
    const Texture& shape(lempo::Shape shape);

private:
    const Image& decoded(const std::optional<AssetRef>& ref, const std::string& pointer);

    const AssetUses& assets_;
    Limits limits_;
    std::optional<std::pair<std::optional<AssetRef>, Image>> last_decoded_;
    std::map<std::tuple<std::string, bool, std::optional<modules::Frame>>, Texture> images_;
    std::map<lempo::Shape, Texture> shapes_;
    std::uint64_t frame_texels_ = 0;
};

}  // namespace nebula
