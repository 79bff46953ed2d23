#include "libnebula/draw/texture.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/core/exact_math.hpp"

namespace nebula {
namespace {

constexpr int kAlpha = 3;

// The two source texels that a texel of the next mipmap lies between.
struct Tap {
    Tap(std::uint32_t index, std::uint32_t from_size, std::uint32_t to_size) {
        const double centre = (index + 0.5) * from_size / to_size - 0.5;
        first = static_cast<std::size_t>(centre);
        second = std::min<std::size_t>(first + 1, from_size - 1);
        weight = static_cast<float>(centre - static_cast<double>(first));
    }

    std::size_t first, second;
    float weight;
};

// Half-way values go to the even byte, as Chromium's do.
std::uint8_t rounded(float value) {
    return static_cast<std::uint8_t>((value + 0x1p23F) - 0x1p23F);
}

TextureLevel::Plane plane_of(const Image& image, int channel) {
    TextureLevel::Plane plane;
    plane.reserve(std::size_t{image.width} * image.height);
    for (std::size_t y = 0; y < image.height; ++y) {
        const std::uint8_t* top = &image.pixels[4 * y * image.width + static_cast<std::size_t>(channel)];
        const std::uint8_t* bottom = y + 1 < image.height ? top + 4 * image.width : top;
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::size_t next = 4 * std::min<std::size_t>(x + 1, image.width - 1);
            plane.push_back(top[4 * x] | top[next] << 8 | bottom[4 * x] << 16 |
                            std::uint32_t{bottom[next]} << 24);
        }
    }
    return plane;
}

std::uint32_t greatest_byte(const TextureLevel::Plane& plane, std::size_t index) {
    const std::uint32_t word = plane.empty() ? UINT32_MAX : plane[index];
    return std::max({word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24});
}

// The furthest that a sample between texels `index` and `index + 1` can be from the middle.
float furthest(std::size_t index, std::uint32_t size) {
    if (index == 0) return 0.5F;
    const auto from_middle = [&](float texels) { return std::abs(texels / static_cast<float>(size) - 0.5F); };
    return std::min(std::max(from_middle(static_cast<float>(index) + 0.5F),
                             from_middle(static_cast<float>(index) + 1.5F)),
                    0.5F);
}

void measure_reach(TextureLevel& level, int colour_planes) {
    static const auto encoded = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i)
            table[i] = static_cast<float>(encode_srgb(static_cast<double>(i) / 255));
        return table;
    }();
    for (std::size_t y = 0, index = 0; y < level.height; ++y) {
        for (std::size_t x = 0; x < level.width; ++x, ++index) {
            const float across = furthest(x, level.width);
            const float down = furthest(y, level.height);
            const float distance = std::sqrt(across * across + down * down);
            std::uint32_t colour = greatest_byte(level.colour[0], index);
            for (int plane = 1; plane < colour_planes; ++plane)
                colour = std::max(colour, greatest_byte(level.colour[plane], index));
            const std::uint32_t alpha = greatest_byte(level.alpha, index);
            const auto light = static_cast<std::size_t>(encoded[colour] * static_cast<float>(alpha) + 0.99F);
            level.reach_of_alpha[alpha] = std::max(level.reach_of_alpha[alpha], distance);
            level.reach_of_light[light] = std::max(level.reach_of_light[light], distance);
        }
    }
    for (TextureLevel::Reach* reach : {&level.reach_of_alpha, &level.reach_of_light}) {
        for (std::size_t value = reach->size() - 1; value-- > 0;)
            (*reach)[value] = std::max((*reach)[value], (*reach)[value + 1]);
    }
}

}  // namespace

Image halved(const Image& from) {
    Image to{std::max(from.width / 2, 1U), std::max(from.height / 2, 1U)};
    to.pixels.resize(std::size_t{4} * to.width * to.height);
    std::vector<Tap> columns;
    columns.reserve(to.width);
    for (std::uint32_t x = 0; x < to.width; ++x) columns.emplace_back(x, from.width, to.width);
    std::uint8_t* out = to.pixels.data();
    for (std::uint32_t y = 0; y < to.height; ++y) {
        const Tap row(y, from.height, to.height);
        for (const Tap& column : columns) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const auto along = [&](std::size_t line) {
                    const std::uint8_t* texels = &from.pixels[4 * line * from.width + channel];
                    const float left = texels[4 * column.first];
                    return left + (static_cast<float>(texels[4 * column.second]) - left) * column.weight;
                };
                *out++ = rounded(along(row.first) + (along(row.second) - along(row.first)) * row.weight);
            }
        }
    }
    return to;
}

double encode_srgb(double linear) {
    if (!(linear > kEncodeKnee)) return linear > 0 ? 12.92 * linear : 0;
    return std::min(1.055 * exact::pow(linear, kEncodeExponent) - 0.055, 1.0);
}

Texture::Texture(Image image, TextureSource source) : source_(std::move(source)) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        const std::uint8_t* texel = &image.pixels[i];
        const bool is_grey = texel[0] == texel[1] && texel[0] == texel[2];
        colour_planes_ = std::max(colour_planes_, !is_grey ? 3 : texel[0] != 255 ? 1 : 0);
        is_opaque_ &= texel[kAlpha] == 255;
    }
    mipmaps_.push_back(std::make_unique<const Mipmap>(std::move(image)));
    source_.pixels = &mipmap(0);
    while (mipmaps_.back()->image.pixels.size() > 4)
        mipmaps_.push_back(std::make_unique<const Mipmap>(halved(mipmaps_.back()->image)));
}

const TextureLevel& Texture::level(std::size_t index) const {
    const Mipmap& mipmap = *mipmaps_[index];
    std::call_once(mipmap.once, [&] {
        TextureLevel& level = mipmap.level;
        level.width = mipmap.image.width;
        level.height = mipmap.image.height;
        for (int plane = 0; plane < colour_planes_; ++plane)
            level.colour[plane] = plane_of(mipmap.image, plane);
        if (!is_opaque_) level.alpha = plane_of(mipmap.image, kAlpha);
        measure_reach(level, colour_planes_);
    });
    return mipmap.level;
}

}  // namespace nebula
