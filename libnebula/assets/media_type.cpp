#include "libnebula/assets/media_type.hpp"

#include <algorithm>

#include "libnebula/contracts/generated/contracts.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

using namespace std::string_view_literals;
constexpr auto npos = std::string_view::npos;

struct Signature {
    std::string_view pattern;
    std::string_view media_type;
};

constexpr Signature kSignatures[] = {
    {"\x89PNG\r\n\x1a\n", "image/png"},
    {"\xff\xd8\xff", "image/jpeg"},
    {"GIF87a", "image/gif"},
    {"GIF89a", "image/gif"},
    {"RIFF????WEBP", "image/webp"},
    {"????ftypavi", "image/avif"},
    {"BM????\0\0\0\0"sv, "image/bmp"},
    {"\0\0\1\0"sv, "image/x-icon"},
    {"RIFF????WAVE", "audio/wav"},
    {"OggS\0"sv, "audio/ogg"},
    {"fLaC", "audio/flac"},
    {"ID3?\0"sv, "audio/mpeg"},
};

// An MP3 with no tag starts with a frame: eleven set bits, layer III, and a rate that is not reserved.
bool is_mp3_frame(std::string_view bytes) {
    const std::uint32_t header = bytes.size() < 4 ? 0 : big_endian(bytes, 0, 4);
    return (header & 0xffe60000) == 0xffe20000 && (header >> 12 & 15) != 15 && (header >> 10 & 3) != 3;
}

// The root element must be <svg>: a web page that merely holds one is no image. Before it stand only
// declarations and comments, some of them inside the brackets of a DOCTYPE.
bool is_svg(std::string_view bytes) {
    std::string_view text = bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0, 8192);
    for (;;) {
        text = trim(text);
        if (!text.starts_with("<?") && !text.starts_with("<!") && !text.starts_with(']'))
            return text.starts_with("<svg");
        const bool is_comment = text.starts_with("<!--");
        const std::size_t end = is_comment ? text.find("-->") : text.find_first_of("[>");
        if (end == npos) return false;
        text.remove_prefix(end + (is_comment ? 3 : 1));
    }
}

// The declared type is a stranger's text, and goes into data URIs and manifests.
bool is_well_formed(std::string_view media_type) {
    return media_type.size() < 100 && std::count(media_type.begin(), media_type.end(), '/') == 1 &&
           media_type.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789/+-._") == npos;
}

}  // namespace

bool starts_like(std::string_view bytes, std::string_view pattern) {
    return bytes.size() >= pattern.size() &&
           std::equal(pattern.begin(), pattern.end(), bytes.begin(),
                      [](char wanted, char found) { return wanted == '?' || wanted == found; });
}

std::optional<std::string_view> sniff_media_type(std::string_view bytes) {
    for (const Signature& signature : kSignatures) {
        if (starts_like(bytes, signature.pattern)) return signature.media_type;
    }
    if (is_mp3_frame(bytes)) return "audio/mpeg";
    if (is_svg(bytes)) return "image/svg+xml";
    return std::nullopt;
}

std::string media_type_of(const Asset& asset) {
    if (const auto sniffed = sniff_media_type(asset.bytes())) return std::string(*sniffed);
    return is_well_formed(asset.declared_type()) ? asset.declared_type() : "application/octet-stream";
}

std::string_view extension_for(std::string_view media_type) {
    for (const contracts::MediaType& known : contracts::kMediaTypes) {
        if (known.mime == media_type) return known.extension;
    }
    return "bin";
}

}  // namespace nebula
