#include "libhost/http/url.hpp"

#include <fmt/core.h>

#include "libnebula/core/text.hpp"

namespace nebula {

bool is_http_url(std::string_view text) {
    const std::string origin = to_lower(origin_of(text));
    return (origin.starts_with("http://") || origin.starts_with("https://")) && !origin.ends_with('/');
}

std::string request_url(std::string_view written) {
    std::string url = written.starts_with("//") ? "https:" : "";
    for (const char c : trim(written.substr(0, written.find('#')))) {
        const auto byte = static_cast<unsigned char>(c);
        url += byte > ' ' && byte < 0x7f ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return url;
}

std::string url_with_name(std::string_view base, std::string_view name) {
    const std::string_view path = base.substr(0, base.find('?'));
    return fmt::format("{}{}{}{}", path, path.ends_with('/') ? "" : "/", name, base.substr(path.size()));
}

std::string_view origin_of(std::string_view url) {
    return url.substr(0, url.find_first_of("/?#", url.find("//") + 2));
}

std::string shown_url(std::string_view url) {
    std::string shown(url.substr(0, url.find('?')));
    const std::size_t host = shown.find("//") + 2;
    const std::size_t at = origin_of(shown).rfind('@');
    if (at != std::string::npos && at >= host) shown.erase(host, at + 1 - host);
    return clip(shown, 200);
}

}  // namespace nebula
