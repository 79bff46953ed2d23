#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "nebula/buffers.hpp"
#include "nebula/image.hpp"

namespace nebula {

// What three's shader does to a linear value before it is blended. Both run from 0 to 1.
double encode_srgb(double linear);
inline constexpr double kEncodeExponent = 0.41666;
inline constexpr double kEncodeKnee = 0.0031308;

// The next mipmap, as the browser makes it.
Image halved(const Image& from);

// One mipmap, arranged for sampling.
struct TextureLevel {
    // A plane holds one channel. Each word has the four texels that a bilinear sample blends, so that one
    // gather fetches them: x and y in its low byte, then x + 1, then the same two at y + 1.
    using Plane = std::vector<std::uint32_t>;
    // For each byte value: how far from the centre, in sprite widths, a sample can be that strong.
    using Reach = std::array<float, 256>;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::array<Plane, 3> colour;
    Plane alpha;  // empty when the texture is opaque
    Reach reach_of_alpha{};
    Reach reach_of_light{};  // encoded colour times alpha
};

// An image with its mipmaps. Threads may share it.
class Texture {
public:
    explicit Texture(Image image, TextureSource source = {});
    // One that a GPU will draw. It has no pixels, and only source() may be called.
    explicit Texture(TextureSource source) : source_(std::move(source)) {}

    const TextureSource& source() const { return source_; }

    // 0 for white, 1 for grey, otherwise 3.
    int colour_planes() const { return colour_planes_; }
    std::size_t level_count() const { return mipmaps_.size(); }
    const Image& mipmap(std::size_t index) const { return mipmaps_[index]->image; }
    // Made on first use, since it is four times the size of its image and large ones are seldom sampled.
    const TextureLevel& level(std::size_t index) const;

private:
    struct Mipmap {
        explicit Mipmap(Image from) : image(std::move(from)) {}

        Image image;
        mutable std::once_flag once;
        mutable TextureLevel level;
    };

    TextureSource source_;
    std::vector<std::unique_ptr<const Mipmap>> mipmaps_;
    int colour_planes_ = 0;
    bool is_opaque_ = true;
};

}  // namespace nebula
