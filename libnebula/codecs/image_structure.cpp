#include "libnebula/codecs/image_structure.hpp"

#include <fmt/core.h>

#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr std::string_view kCutOff = "it is cut off";
constexpr std::string_view kExifStart{"Exif\0\0", 6};

// The offset of the next marker's code. Compressed data holds 0xFF only before a zero or a restart code.
std::size_t next_jpeg_marker(std::string_view bytes, std::size_t at) {
    for (;;) {
        at = bytes.find('\xff', at);
        if (at >= bytes.size() - 1) fail_damaged_image("JPEG", kCutOff);
        const auto code = static_cast<unsigned char>(bytes[++at]);
        if (code > 0x01 && code != 0xff && (code < 0xd0 || code > 0xd7)) return at;
    }
}

}  // namespace

// A chunk is a length, a type, the data and a CRC.
void for_each_png_chunk(std::string_view bytes, const std::function<void(const PngChunk&)>& visit) {
    constexpr std::size_t kSignature = 8, kFraming = 12;
    for (std::size_t at = kSignature;;) {
        const std::size_t length = big_endian(bytes, at, 4);
        if (bytes.size() < at + kFraming || length > bytes.size() - at - kFraming)
            fail_damaged_image("PNG", kCutOff);
        const PngChunk chunk{bytes.substr(at + 4, 4), bytes.substr(at + 8, length)};
        if (chunk.type == "IEND") return;
        visit(chunk);
        at += length + kFraming;
    }
}

void for_each_jpeg_segment(std::string_view bytes, const std::function<void(const JpegSegment&)>& visit) {
    constexpr unsigned kEndOfImage = 0xd9;
    for (std::size_t at = 2;;) {
        at = next_jpeg_marker(bytes, at);
        const unsigned code = big_endian(bytes, at++, 1);
        if (code == kEndOfImage) return;
        const std::size_t length = big_endian(bytes, at, 2);
        if (length < 2 || length > bytes.size() - at) fail_damaged_image("JPEG", kCutOff);
        visit({code, bytes.substr(at + 2, length - 2)});
        at += length;
    }
}

// EXIF is a TIFF directory: a count, and then entries of 12 bytes.
unsigned orientation_in(std::string_view exif) {
    constexpr std::uint32_t kOrientationTag = 0x112;
    constexpr std::size_t kEntry = 12;
    if (exif.starts_with(kExifStart)) exif.remove_prefix(kExifStart.size());
    const auto number = exif.starts_with('I') ? little_endian : big_endian;
    const std::size_t directory = number(exif, 4, 4);
    if (directory > exif.size()) return kUpright;
    for (std::size_t i = 0; i < number(exif, directory, 2); ++i) {
        const std::size_t entry = directory + 2 + kEntry * i;
        const unsigned value = number(exif, entry + 8, 2);
        if (number(exif, entry, 2) == kOrientationTag && value >= kUpright && value <= 8) return value;
    }
    return kUpright;
}

unsigned orientation_in(const JpegSegment& segment) {
    constexpr unsigned kExifSegment = 0xe1;
    const bool is_exif = segment.code == kExifSegment && segment.data.starts_with(kExifStart);
    return is_exif ? orientation_in(segment.data) : kUpright;
}

void fail_damaged_image(std::string_view format, std::string_view cause) {
    fail(codes::kImageDamaged, fmt::format("the {} file is damaged: {}", format, cause),
         "export the image again from its source");
}

}  // namespace nebula
