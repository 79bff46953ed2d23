#include "libnebula/codecs/image_decoder.hpp"

#include <fmt/core.h>
#include <webp/decode.h>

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

}  // namespace

bool can_decode_image(std::string_view bytes) {
    const auto type = sniff_media_type(bytes);
    return type == "image/png" || type == "image/jpeg" || type == "image/webp";
}

Size measure_image(std::string_view bytes) {
    const auto type = sniff_media_type(bytes);
    if (type == "image/png") return check_png_structure(bytes);
    if (type == "image/jpeg") return check_jpeg_structure(bytes);
    if (type == "image/webp") return measure_webp(bytes);
    if (!type) {
        fail(codes::kImageDamaged, "these bytes are not an image in any known format",
             "export the image again from its source");
    }
    fail(codes::kImageUnsupported,
         fmt::format("the file is {}, and Nebula decodes PNG, JPEG and WebP", *type), "convert it to PNG");
}

Image decode_image(std::string_view bytes, const Limits& limits) {
    const auto type = sniff_media_type(bytes);
    const std::string_view format = type == "image/png" ? "PNG" : type == "image/jpeg" ? "JPEG" : "WebP";
    Image image = blank_image(measure_image(bytes), format, limits);
    if (type != "image/webp") {
        if (const char* cause = stb_decode(bytes, image))
            fail_damaged_image(format, fmt::format("its pixels do not decode ({})", cause));
    } else if (WebPDecodeRGBAInto(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                  image.pixels.data(), image.pixels.size(),
                                  static_cast<int>(4 * image.width)) == nullptr) {
        fail_damaged_image(format, "its pixels do not decode");
    }
    return image;
}

}  // namespace nebula
