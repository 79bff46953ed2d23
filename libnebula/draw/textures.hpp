// The textures of one effect, each made once.
#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "libnebula/document/document_state.hpp"
#include "libnebula/draw/texture.hpp"
#include "libnebula/effect/material.hpp"
#include "libnebula/effect/values.hpp"

namespace nebula {

// What it returns lasts as long as it does. The assets must last for as long as it is asked for more.
class Textures {
public:
    Textures(const AssetUses& assets, const Limits& limits) : assets_(assets), limits_(limits) {}

    // One white texel for none. Throws, at `pointer`, for an image that does not decode.
    const Texture& image(const std::optional<AssetRef>& ref, const Material& material,
                         const std::string& pointer, const std::optional<Region>& frame = std::nullopt);
    // An image that a kind draws for itself. `make` is called only the first time that a name is asked for.
    const Texture& generated(const std::string& name, const std::function<Image()>& make);

private:
    const Image& decoded(const std::optional<AssetRef>& ref, const std::string& pointer);

    const AssetUses& assets_;
    Limits limits_;
    std::optional<std::pair<std::optional<AssetRef>, Image>> last_decoded_;
    std::map<std::tuple<std::string, bool, std::optional<Region>>, Texture> images_;
    std::map<std::string, Texture> generated_;
    std::uint64_t frame_texels_ = 0;
};

}  // namespace nebula
