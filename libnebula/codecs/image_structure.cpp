#include "libnebula/codecs/image_structure.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

// Takes one chunk off the front of `rest`: a length, a type, the data, and a CRC of type and data.
PngChunk take_chunk(std::string_view& rest) {
    constexpr std::size_t kFraming = 12;
    if (rest.size() < kFraming) fail_damaged_image("PNG", "it is cut off before its end chunk");
    const std::size_t length = big_endian(rest, 0, 4);
    const std::string_view type = rest.substr(4, 4);
    if (!std::all_of(type.begin(), type.end(), is_letter))
        fail_damaged_image("PNG", "a chunk has no valid name");
    if (length > rest.size() - kFraming) {
        fail_damaged_image("PNG", fmt::format("it is cut off inside its {} chunk", type));
    }
    // Browsers skip an optional chunk (its name starts in lower case) that fails its CRC.
    const bool is_critical = (type[0] & 0x20) == 0;
    if (is_critical && libdeflate_crc32(0, type.data(), length + 4) != big_endian(rest, length + 8, 4)) {
        fail_damaged_image("PNG", fmt::format("its {} chunk fails its CRC", type));
    }
    const PngChunk chunk{type, rest.substr(8, length)};
    rest.remove_prefix(length + kFraming);
    return chunk;
}

// The offset of the next marker's code. Compressed data holds 0xFF only before a zero or a restart code.
std::size_t next_jpeg_marker(std::string_view bytes, std::size_t at) {
    for (;;) {
        at = bytes.find('\xff', at);
        if (at >= bytes.size() - 1) fail_damaged_image("JPEG", "it is cut off before its end marker");
        const auto code = static_cast<unsigned char>(bytes[++at]);
        if (code > 0x01 && code != 0xff && (code < 0xd0 || code > 0xd7)) return at;
    }
}

bool is_frame_header(unsigned code) {
    return code >> 4 == 0xc && code != 0xc4 && code != 0xc8 && code != 0xcc;
}

}  // namespace

void for_each_png_chunk(std::string_view bytes, const std::function<void(const PngChunk&)>& visit) {
    constexpr std::size_t kSignature = 8;
    std::string_view rest = bytes.substr(std::min(kSignature, bytes.size()));
    const PngChunk header = take_chunk(rest);
    if (header.type != "IHDR" || header.data.size() != 13)
        fail_damaged_image("PNG", "it has no header chunk");
    for (PngChunk chunk = header; chunk.type != "IEND"; chunk = take_chunk(rest)) visit(chunk);
}

void for_each_jpeg_segment(std::string_view bytes, const std::function<void(const JpegSegment&)>& visit) {
    constexpr unsigned kEndOfImage = 0xd9;
    for (std::size_t at = 2;;) {
        at = next_jpeg_marker(bytes, at);
        const unsigned code = big_endian(bytes, at++, 1);
        if (code == kEndOfImage) return;
        const std::size_t length = big_endian(bytes, at, 2);
        if (length < 2 || length > bytes.size() - at)
            fail_damaged_image("JPEG", "it is cut off inside a segment");
        visit({code, bytes.substr(at + 2, length - 2)});
        at += length;
    }
}

Size check_png_structure(std::string_view bytes) {
    std::string_view header;
    bool has_pixels = false;
    for_each_png_chunk(bytes, [&](const PngChunk& chunk) {
        if (header.empty()) header = chunk.data;
        has_pixels |= chunk.type == "IDAT";
    });
    if (!has_pixels) fail_damaged_image("PNG", "it has no pixel data");
    return {big_endian(header, 0, 4), big_endian(header, 4, 4)};
}

Size check_jpeg_structure(std::string_view bytes) {
    constexpr unsigned kStartOfScan = 0xda;
    Size size;
    bool has_pixels = false;
    for_each_jpeg_segment(bytes, [&](const JpegSegment& segment) {
        if (is_frame_header(segment.code) && segment.data.size() >= 6)
            size = {big_endian(segment.data, 3, 2), big_endian(segment.data, 1, 2)};
        has_pixels |= segment.code == kStartOfScan;
    });
    if (!has_pixels) fail_damaged_image("JPEG", "it has no pixel data");
    return size;
}

void fail_damaged_image(std::string_view format, std::string_view cause) {
    fail(codes::kImageDamaged, fmt::format("the {} file is damaged: {}", format, cause),
         "export the image again from its source");
}

}  // namespace nebula
