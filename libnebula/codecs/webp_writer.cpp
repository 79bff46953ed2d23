#include "libnebula/codecs/webp_writer.hpp"

#include <fmt/core.h>
#include <webp/encode.h>

#include <memory>

#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

WebPConfig usual_config() {
    WebPConfig config;
    if (WebPConfigInit(&config) == 0) fail(codes::kCannotWrite, "libwebp is of another version");
    config.exact = 1;
    return config;
}

std::string encode(const Image& image, const WebPConfig& config) {
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> file_owner(
        &file, WebPMemoryWriterClear);
    WebPPicture picture{};
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> picture_owner(&picture, WebPPictureFree);
    picture.use_argb = config.lossless;
    picture.width = static_cast<int>(image.width);
    picture.height = static_cast<int>(image.height);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &file;
    if (WebPPictureImportRGBA(&picture, image.pixels.data(), 4 * picture.width) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        fail(codes::kCannotWrite,
             fmt::format("cannot encode a WebP image of {}x{} (libwebp's error {})", image.width,
                         image.height, static_cast<int>(picture.error_code)));
    }
    return {reinterpret_cast<const char*>(file.mem), file.size};
}

}  // namespace

std::string encode_lossless_webp(const Image& image) {
    WebPConfig config = usual_config();
    config.lossless = 1;
    return encode(image, config);
}

std::string encode_lossless_webp_quickly(const Image& image) {
    WebPConfig config = usual_config();
    WebPConfigLosslessPreset(&config, 1);
    return encode(image, config);
}

std::string encode_lossy_webp(const Image& image, int quality) {
    WebPConfig config = usual_config();
    config.quality = static_cast<float>(quality);
    config.alpha_quality = quality;
    return encode(image, config);
}

}  // namespace nebula
