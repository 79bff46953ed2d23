#include "libnebula/core/read_double.hpp"

#include <cmath>
#include <limits>

#include "tests/unit/support.hpp"

using namespace nebula;

namespace {

constexpr double kUntouched = 42;

void check_read(std::string_view text, std::errc error, std::ptrdiff_t length, double expected) {
    CAPTURE(text);
    double value = kUntouched;
    const std::from_chars_result result = read_double(text, value);
    CHECK(result.ec == error);
    CHECK(result.ptr - text.data() == length);
    CHECK(value == expected);
    CHECK(std::signbit(value) == std::signbit(expected));
}

}  // namespace

TEST_CASE("read_double takes the longest decimal number at the start of the text") {
    check_read("0.1", {}, 3, 0.1);
    check_read("-.5px", {}, 3, -0.5);
    check_read("5.", {}, 2, 5);
    check_read("1E+3", {}, 4, 1000);
    check_read("1e", {}, 1, 1);
    check_read("0x10", {}, 1, 0);
    check_read("-0.0e999", {}, 8, -0.0);
    check_read("5e-324", {}, 6, std::numeric_limits<double>::denorm_min());
    check_read("1.7976931348623157e308", {}, 22, std::numeric_limits<double>::max());
    check_read("-Infinity1", {}, 9, -HUGE_VAL);
}

TEST_CASE("read_double refuses a plus sign, a space and text with no digit") {
    for (const char* text : {"", "+1", " 1", ".", "-", "e5"})
        check_read(text, std::errc::invalid_argument, 0, kUntouched);
}

TEST_CASE("read_double reports a number that no double holds, and leaves the value alone") {
    for (const std::string_view text : {"1e999", "-1.8e308", "1e-999", "-0.02E-322"})
        check_read(text, std::errc::result_out_of_range, std::ssize(text), kUntouched);
}
