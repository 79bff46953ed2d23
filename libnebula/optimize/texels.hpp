// Pixels that stand in for an asset, so that an effect can be drawn with them before any file is made.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "libnebula/draw/scene.hpp"
#include "nebula/effect.hpp"

namespace nebula::optimizing {

// Threads may share one.
class Texels {
public:
    // The sides of the asset have been divided by `divisor`.
    Texels(Image image, std::uint32_t divisor) : image_(std::move(image)), divisor_(divisor) {}

    const Image& image() const { return image_; }
    std::uint32_t divisor() const { return divisor_; }
    // Each is made once.
    std::shared_ptr<const Texture> texture(TextureSource source) const;

private:
    Image image_;
    std::uint32_t divisor_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::shared_ptr<const Texture>> textures_;
};

using SharedTexels = std::shared_ptr<const Texels>;
using TexelsByAsset = std::map<AssetRef, SharedTexels>;

// An asset that has no stand-in is decoded. Sprites keep the sizes that the assets themselves give them.
std::unique_ptr<const Scene> scene_with(const Effect& effect, Look look, const TexelsByAsset& stand_ins);

}  // namespace nebula::optimizing
