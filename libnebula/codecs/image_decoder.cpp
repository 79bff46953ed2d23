#include "libnebula/codecs/image_decoder.hpp"

#include <fmt/core.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/codecs/stb_decoder.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

Image blank_image(Size size, std::string_view format, const Limits& limits) {
    if (size.width == 0 || size.height == 0) fail_damaged_image(format, "its width or height is zero");
    if (std::max(size.width, size.height) > limits.texture_size) {
        throw Error(limit_exceeded(contracts::kTextureSizeLimit, limits,
                                   fmt::format("the image is {}x{}", size.width, size.height)));
    }
    return {size.width, size.height, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
}

Size measure_webp(std::string_view bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) {
        fail_damaged_image("WebP", "its header is not valid");
    }
    if (features.has_animation != 0) {
        fail(codes::kImageUnsupported, "the WebP file is animated", "save its first frame as a still image");
    }
    return {static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)};
}

void decode_with_stb(std::string_view bytes, std::string_view format, Image& image) {
    if (const char* cause = stb_decode(bytes, image))
        fail_damaged_image(format, fmt::format("its pixels do not decode ({})", cause));
}

void decode_with_libwebp(std::string_view bytes, std::string_view format, Image& image) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const auto stride = static_cast<int>(4 * image.width);
    if (WebPDecodeRGBAInto(data, bytes.size(), image.pixels.data(), image.pixels.size(), stride) == nullptr)
        fail_damaged_image(format, "its pixels do not decode");
}

struct ImageFormat {
    std::string_view media_type;
    std::string_view name;
    Size (*measure)(std::string_view bytes);
};

constexpr std::array kFormats{ImageFormat{"image/png", "PNG", check_png_structure},
                              ImageFormat{"image/jpeg", "JPEG", check_jpeg_structure},
                              ImageFormat{"image/webp", "WebP", measure_webp}};

// Throws for bytes that are in none of them.
const ImageFormat& format_of(std::string_view bytes) {
    const auto type = sniff_media_type(bytes);
    for (const ImageFormat& format : kFormats) {
        if (type == format.media_type) return format;
    }
    if (!type) {
        fail(codes::kImageDamaged, "these bytes are not an image in any known format",
             "export the image again from its source");
    }
    fail(codes::kImageUnsupported,
         fmt::format("the file is {}, and Nebula decodes PNG, JPEG and WebP", *type), "convert it to PNG");
}

}  // namespace

bool can_decode_image(std::string_view bytes) {
    const auto type = sniff_media_type(bytes);
    return std::any_of(kFormats.begin(), kFormats.end(),
                       [&](const ImageFormat& format) { return type == format.media_type; });
}

Size measure_image(std::string_view bytes) {
    return format_of(bytes).measure(bytes);
}

Image decode_image(std::string_view bytes, const Limits& limits) {
    const ImageFormat& format = format_of(bytes);
    Image image = blank_image(format.measure(bytes), format.name, limits);
    // The table names no decoder, so that a program which only measures links none.
    (format.measure == measure_webp ? decode_with_libwebp : decode_with_stb)(bytes, format.name, image);
    return image;
}

}  // namespace nebula
