// The textures of one effect, each made once.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "libnebula/document/document_state.hpp"
#include "libnebula/draw/texture.hpp"
#include "libnebula/effect/material.hpp"
#include "libnebula/effect/values.hpp"

namespace nebula {

// What it returns lasts as long as it does. The assets must last for as long as it is asked for more.
class Textures {
public:
    using Decoder = std::function<std::shared_ptr<const Texture>(const TextureSource&)>;
    using ByName = std::map<std::string, std::shared_ptr<const Texture>>;

    // With no decoder, the textures of assets have no pixels.
    Textures(const AssetUses& assets, const Limits& limits, Decoder decode)
        : assets_(assets), limits_(limits), decode_(std::move(decode)) {}

    // One white texel for none. Throws, at `pointer`, for an image that does not decode.
    const Texture& image(const std::optional<AssetRef>& ref, const Material& material,
                         const std::string& pointer, const std::optional<Region>& frame = std::nullopt,
                         bool tiles = false);
    // An image that a kind draws for itself. `make` is called only the first time that a name is asked for.
    const Texture& generated(const std::string& name, const std::function<Image()>& make);
    // That of the whole image. It throws as image() does.
    Size size_of(const std::optional<AssetRef>& ref, const std::string& pointer) const;

    const ByName& by_name() const { return by_name_; }
    const Limits& limits() const { return limits_; }

private:
    const Texture& keep(std::shared_ptr<const Texture> texture);
    void count_texels(const Region& frame, const std::string& pointer);

    const AssetUses& assets_;
    Limits limits_;
    Decoder decode_;
    ByName by_name_;
    std::uint64_t frame_texels_ = 0;
};

}  // namespace nebula
