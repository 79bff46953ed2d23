#include <fast_float/fast_float.h>

#include "libnebula/core/read_double.hpp"

namespace nebula {

// Every version of fast_float rounds a number that is out of range, though only later ones report it too.
const char* parse_decimal(std::string_view text, double& value) {
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc::invalid_argument ? nullptr : end;
}

}  // namespace nebula
