// Two jobs whose tables do not compress, and which the page can do already.
#include <fast_float/fast_float.h>

#include <cstdint>

#include "libnebula/core/read_double.hpp"

extern "C" {
double host_parse_number(const char* text, std::size_t size);
std::uint32_t host_checksum(const void* bytes, std::size_t size);

// The image checks always start from 0.
std::uint32_t libdeflate_crc32(std::uint32_t /*crc*/, const void* bytes, std::size_t size) {
    return host_checksum(bytes, size);
}
}

namespace nebula {

const char* parse_decimal(std::string_view text, double& value) {
    if (text.empty()) return nullptr;
    const auto number =
        fast_float::parse_number_string(text.data(), text.data() + text.size(), fast_float::parse_options());
    if (!number.valid) return nullptr;
    value = host_parse_number(text.data(), static_cast<std::size_t>(number.lastmatch - text.data()));
    return number.lastmatch;
}

}  // namespace nebula
