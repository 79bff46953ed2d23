#include "libnebula/core/read_double.hpp"

#include <cmath>

namespace nebula {
namespace {

// This is false for "inf", and for every way of writing zero.
bool has_significant_digit(std::string_view number) {
    const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
    return mantissa.find_first_of("123456789") != std::string_view::npos;
}

}  // namespace

std::from_chars_result read_double(std::string_view text, double& value) {
    double found = 0;
    const char* const end = parse_decimal(text, found);
    if (end == nullptr) return {text.data(), std::errc::invalid_argument};
    if ((found == 0 || std::isinf(found)) && has_significant_digit({text.data(), end}))
        return {end, std::errc::result_out_of_range};
    value = found;
    return {end, std::errc()};
}

}  // namespace nebula
