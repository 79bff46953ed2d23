#include "libnebula/core/data_uri.hpp"

#include "libnebula/core/base64.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr std::string_view kScheme = "data:";

// A URL parser drops these wherever they stand.
std::string without_line_breaks(std::string_view text) {
    std::string kept(text);
    std::erase_if(kept, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
    return kept;
}

struct Header {
    std::string media_type;
    bool is_base64;
};

Header read_header(std::string_view text) {
    const std::string header = to_lower(without_line_breaks(text));
    const std::vector<std::string_view> parts = split(header, ';');
    return {std::string(trim(parts.front())), parts.size() > 1 && trim(parts.back()) == "base64"};
}

// The general route, for a body with white space, percent escapes or a fragment.
std::optional<std::string> decode_body(std::string_view body, bool is_base64) {
    std::string bytes = percent_decode(without_line_breaks(body.substr(0, body.find('#'))));
    if (!is_base64) return bytes;
    std::erase_if(bytes, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'; });
    if (!decode_base64_in_place(bytes, bytes)) return std::nullopt;
    return bytes;
}

}  // namespace

bool is_data_uri(std::string_view text) {
    return to_lower(trim(text).substr(0, kScheme.size())) == kScheme;
}

std::optional<Asset> take_data_uri(std::string& uri) {
    if (!is_data_uri(uri)) return std::nullopt;
    const std::string_view rest = trim(uri).substr(kScheme.size());
    const std::size_t comma = rest.find_first_of(",#");
    if (comma == std::string_view::npos || rest[comma] != ',') return std::nullopt;

    Header header = read_header(rest.substr(0, comma));
    const std::string_view body = rest.substr(comma + 1);
    if (header.is_base64 && decode_base64_in_place(uri, body)) {
        return Asset(std::move(uri), std::move(header.media_type));
    }
    std::optional<std::string> bytes = decode_body(body, header.is_base64);
    if (!bytes) return std::nullopt;
    return Asset(std::move(*bytes), std::move(header.media_type));
}

std::string to_data_uri(std::string_view media_type, std::string_view bytes) {
    std::string uri = std::string(kScheme).append(media_type).append(";base64,");
    append_base64(uri, bytes);
    return uri;
}

}  // namespace nebula
