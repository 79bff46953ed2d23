#pragma once

#include <string>
#include <string_view>

namespace nebula {

// http:// or https://, and a host.
bool is_http_url(std::string_view text);

// What a browser on an https page would ask for: with a scheme, escapes, and no fragment.
std::string request_url(std::string_view written);

// `name` below `base`. A query on the base, such as a token, stays at the end.
std::string url_with_name(std::string_view base, std::string_view name);

// The scheme, the host and the port.
std::string_view origin_of(std::string_view url);

// For a message: without the password and the query, which may be secrets.
std::string shown_url(std::string_view url);

}  // namespace nebula
