#include "libnebula/codecs/image_decoder.hpp"

#include <fmt/core.h>
#include <webp/decode.h>

#include <algorithm>

#include "libnebula/assets/other_files.hpp"
#include "libnebula/codecs/pixel_decoders.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

Image blank_image(Size size) {
    return {size.width, size.height, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
}

bool is_too_large(Size size, const Limits& limits) {
    return std::max(size.width, size.height) > limits.texture_size;
}

void decode_webp(std::string_view bytes, Image& image) {
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {image.pixels.data(), static_cast<int>(4 * image.width), image.pixels.size()};
    const VP8StatusCode status =
        WebPDecode(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status != VP8_STATUS_OK) fail_damaged_image("WebP", "its pixels do not decode");
}

void decode_pixels(ImageCoding format, std::string_view bytes, Image& image) {
    switch (format) {
        case ImageCoding::png:
            return decode_png(bytes, image);
        case ImageCoding::jpeg:
            return decode_jpeg(bytes, image);
        case ImageCoding::webp:
            return decode_webp(bytes, image);
        case ImageCoding::gif:
            return decode_gif(bytes, image);
        case ImageCoding::bmp:
            return decode_bmp(bytes, image);
    }
}

// Chromium turns an image by drawing it, so its colours are multiplied by alpha and divided again.
void copy_as_drawn(const std::uint8_t* from, std::uint8_t* to) {
    const unsigned alpha = from[3];
    to[3] = from[3];
    for (std::size_t part = 0; part < 3 && alpha > 0; ++part) {
        const unsigned drawn = (from[part] * alpha + 127) / 255;
        to[part] = static_cast<std::uint8_t>((drawn * 255 + alpha / 2) / alpha);
    }
}

Image turned_upright(const Image& stored, const ImageHeader& header) {
    const unsigned turn = header.orientation;
    const bool flips_x = turn == 2 || turn == 3 || turn == 7 || turn == 8;
    const bool flips_y = turn == 3 || turn == 4 || turn == 6 || turn == 7;
    Image shown = blank_image(header.shown());
    for (std::size_t y = 0; y < stored.height; ++y) {
        for (std::size_t x = 0; x < stored.width; ++x) {
            std::size_t to_x = flips_x ? stored.width - 1 - x : x, to_y = flips_y ? stored.height - 1 - y : y;
            if (header.is_on_its_side()) std::swap(to_x, to_y);
            copy_as_drawn(&stored.pixels[4 * (y * stored.width + x)],
                          &shown.pixels[4 * (to_y * shown.width + to_x)]);
        }
    }
    return shown;
}

// An image that is refused by itself is never decoded, and has its own message.
std::uint64_t decoded_pixels(std::string_view bytes, const Limits& limits) {
    try {
        const Size size = can_decode_image(bytes) ? measure_image(bytes) : Size();
        return is_too_large(size, limits) ? 0 : std::uint64_t{size.width} * size.height;
    } catch (const Error&) {
        return 0;
    }
}

}  // namespace

Image decode_image(std::string_view bytes, const Limits& limits) {
    refuse_other_file(bytes, codes::kImageDamaged, "the file");
    const ImageHeader header = read_image_header(bytes);
    if (const Size size = header.shown(); is_too_large(size, limits)) {
        throw Error(limit_exceeded(contracts::kTextureSizeLimit, limits,
                                   fmt::format("the image is {}x{}", size.width, size.height)));
    }
    Image image = blank_image(header.stored);
    decode_pixels(header.format, bytes, image);
    if (header.orientation != kUpright) image = turned_upright(image, header);
    return image;
}

void check_texture_pixels(const AssetUses& assets, const Limits& limits) {
    std::uint64_t pixels = 0;
    for (const auto& [ref, use] : assets) pixels += decoded_pixels(use.asset.bytes(), limits);
    if (pixels <= limits.texture_pixels) return;
    throw Error(limit_exceeded(contracts::kTexturePixelsLimit, limits,
                               fmt::format("its images have {} pixels in all", pixels)));
}

}  // namespace nebula
