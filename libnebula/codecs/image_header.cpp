#include "libnebula/codecs/image_header.hpp"

#include <fmt/core.h>

#include <array>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

ImageHeader png_header(std::string_view bytes) {
    ImageHeader header{ImageCoding::png};
    bool is_past_pixels = false;
    for_each_png_chunk(bytes, [&](const PngChunk& chunk) {
        is_past_pixels |= chunk.type == "IDAT";
        if (is_past_pixels) return;
        if (chunk.type == "IHDR")
            header.stored = {big_endian(chunk.data, 0, 4), big_endian(chunk.data, 4, 4)};
        if (chunk.type == "eXIf") header.orientation = orientation_in(chunk.data);
    });
    return header;
}

bool is_frame_header(unsigned code) {
    return code >> 4 == 0xc && code != 0xc4 && code != 0xc8 && code != 0xcc;
}

ImageHeader jpeg_header(std::string_view bytes) {
    ImageHeader header{ImageCoding::jpeg};
    for_each_jpeg_segment(bytes, [&](const JpegSegment& segment) {
        if (is_frame_header(segment.code))
            header.stored = {big_endian(segment.data, 3, 2), big_endian(segment.data, 1, 2)};
        if (header.orientation == kUpright) header.orientation = orientation_in(segment);
    });
    return header;
}

// The first chunk is a lossy picture, a lossless one, or a list of features. libwebp could read it, but that
// would add a kilobyte to the player.
ImageHeader webp_header(std::string_view bytes) {
    constexpr std::uint32_t kSideBits = 0x3fff, kIsAnimated = 2;
    const auto number = [&](std::size_t at) { return little_endian(bytes, at, 3); };
    const std::string_view chunk = bytes.substr(12, 4);
    if (chunk == "VP8 ") return {ImageCoding::webp, {number(26) & kSideBits, number(28) & kSideBits}};
    if (chunk == "VP8L")
        return {ImageCoding::webp, {(number(21) & kSideBits) + 1, (number(22) >> 6 & kSideBits) + 1}};
    if (chunk != "VP8X") return {};
    if ((number(20) & kIsAnimated) != 0)
        fail(codes::kImageUnsupported, "the WebP file is animated", "save its first frame as a still image");
    return {ImageCoding::webp, {number(24) + 1, number(27) + 1}};
}

ImageHeader gif_header(std::string_view bytes) {
    return {ImageCoding::gif, {little_endian(bytes, 6, 2), little_endian(bytes, 8, 2)}};
}

ImageHeader bmp_header(std::string_view bytes) {
    constexpr std::uint32_t kOldestHeader = 12;
    const std::size_t field = little_endian(bytes, 14, 4) == kOldestHeader ? 2 : 4;
    // It is negative when the top row comes first.
    const std::uint32_t height = little_endian(bytes, 18 + field, field);
    return {ImageCoding::bmp, {little_endian(bytes, 18, field), std::min(height, 0 - height)}};
}

struct HeaderReader {
    std::string_view media_type;
    std::string_view name;
    ImageHeader (*read)(std::string_view bytes);
};

constexpr std::array<HeaderReader, 5> kReaders{{{"image/png", "PNG", png_header},
                                                {"image/jpeg", "JPEG", jpeg_header},
                                                {"image/webp", "WebP", webp_header},
                                                {"image/gif", "GIF", gif_header},
                                                {"image/bmp", "BMP", bmp_header}}};

const HeaderReader* reader_for(std::string_view bytes) {
    const auto type = sniff_media_type(bytes);
    for (const HeaderReader& reader : kReaders) {
        if (type == reader.media_type) return &reader;
    }
    return nullptr;
}

[[noreturn]] void fail_other_format(std::string_view bytes) {
    if (const auto type = sniff_media_type(bytes)) {
        fail(codes::kImageUnsupported, fmt::format("the file is {}, which Nebula does not decode", *type),
             "convert it to PNG");
    }
    fail(codes::kImageDamaged, "these bytes are not an image in any known format",
         "export the image again from its source");
}

}  // namespace

bool can_decode_image(std::string_view bytes) {
    return reader_for(bytes) != nullptr;
}

ImageHeader read_image_header(std::string_view bytes) {
    const HeaderReader* reader = reader_for(bytes);
    if (reader == nullptr) fail_other_format(bytes);
    const ImageHeader header = reader->read(bytes);
    if (header.stored.width == 0 || header.stored.height == 0)
        fail_damaged_image(reader->name, "its header gives no size");
    return header;
}

}  // namespace nebula
