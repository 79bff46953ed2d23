#include "libnebula/codecs/image_metadata.hpp"

#include <webp/mux.h>

#include <cmath>
#include <map>
#include <memory>

#include "libnebula/assets/media_type.hpp"
#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/codecs/png_file.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr unsigned kJfifSegment = 0xe0;
constexpr unsigned kProfileSegment = 0xe2;
constexpr unsigned kAdobeSegment = 0xee;
constexpr unsigned kCommentSegment = 0xfe;

// Chromium's rule: a gamma with no primaries counts only if it is more than 5% from the usual 1/2.2.
bool manages_colour(const std::map<std::string_view, std::string_view>& chunks) {
    if (chunks.contains("iCCP") || chunks.contains("cICP")) return true;
    if (chunks.contains("sRGB") || !chunks.contains("gAMA")) return false;
    const std::string_view gamma = chunks.at("gAMA");
    return chunks.contains("cHRM") || gamma.size() != 4 ||
           std::abs(big_endian(gamma, 0, 4) * 2.2e-5 - 1) >= 0.05;
}

ImageMetadata read_png(std::string_view bytes) {
    constexpr std::size_t kDepthInHeader = 8;
    std::map<std::string_view, std::string_view> chunks;
    for_each_png_chunk(bytes, [&](const PngChunk& chunk) { chunks.emplace(chunk.type, chunk.data); });
    ImageMetadata metadata{
        .is_animated = chunks.contains("acTL"),
        .is_turned = chunks.contains("eXIf") && orientation_in(chunks.at("eXIf")) != kUpright,
        .decodes_exactly = chunks.at("IHDR")[kDepthInHeader] != 16,
        .is_colour_managed = manages_colour(chunks)};
    for (const std::string_view type : {"cICP", "iCCP", "sRGB", "gAMA", "cHRM"}) {
        if (metadata.is_colour_managed && chunks.contains(type))
            metadata.png_colour_chunks += png_chunk(type, chunks.at(type));
    }
    return metadata;
}

bool segment_turns(const JpegSegment& segment) {
    return orientation_in(segment) != kUpright;
}

ImageMetadata read_jpeg(std::string_view bytes) {
    ImageMetadata metadata{.decodes_exactly = false};
    for_each_jpeg_segment(bytes, [&](const JpegSegment& segment) {
        metadata.is_turned |= segment_turns(segment);
        metadata.is_colour_managed |= segment.code == kProfileSegment;
    });
    return metadata;
}

ImageMetadata read_webp(std::string_view bytes) {
    const WebPData file{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> chunks(WebPMuxCreate(&file, 0), WebPMuxDelete);
    if (!chunks) return {.decodes_exactly = false};
    const auto chunk = [&](const char* type) {
        WebPData data{};
        WebPMuxGetChunk(chunks.get(), type, &data);
        return std::string_view(reinterpret_cast<const char*>(data.bytes), data.size);
    };
    return {.is_turned = orientation_in(chunk("EXIF")) != kUpright,
            .is_colour_managed = !chunk("ICCP").empty()};
}

// JFIF's and Adobe's segments say how the channels are coded.
bool is_unread(const JpegSegment& segment) {
    const unsigned code = segment.code;
    const bool is_optional = code >> 4 == 0xe || code == kCommentSegment;
    return is_optional && code != kJfifSegment && code != kAdobeSegment && code != kProfileSegment &&
           !segment_turns(segment);
}

}  // namespace

ImageMetadata read_metadata(std::string_view bytes) {
    const auto type = sniff_media_type(bytes);
    if (type == "image/png") return read_png(bytes);
    if (type == "image/jpeg") return read_jpeg(bytes);
    return type == "image/webp" ? read_webp(bytes) : ImageMetadata();
}

std::string strip_jpeg(std::string_view bytes) {
    constexpr std::size_t kFraming = 4;
    std::string stripped;
    std::size_t copied = 0;
    for_each_jpeg_segment(bytes, [&](const JpegSegment& segment) {
        if (!is_unread(segment)) return;
        const auto start = static_cast<std::size_t>(segment.data.data() - bytes.data());
        stripped += bytes.substr(copied, start - kFraming - copied);
        copied = start + segment.data.size();
    });
    return stripped.append(bytes.substr(copied));
}

}  // namespace nebula
