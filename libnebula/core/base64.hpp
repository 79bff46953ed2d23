// OpenSSL's decoders are not used: they accept text that browsers refuse, refuse text that browsers
// accept, and cannot work in place.
#pragma once

#include <string>
#include <string_view>

namespace nebula {

// Replaces `buffer` with the decoding of `text`, which must lie inside it. Padding is optional and white
// space is not allowed. Returns false, with `buffer` unchanged, when `text` is not base64.
bool decode_base64_in_place(std::string& buffer, std::string_view text);

void append_base64(std::string& out, std::string_view bytes);

}  // namespace nebula
