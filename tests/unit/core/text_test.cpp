#include "libnebula/core/text.hpp"

#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("a suggestion is near the word, whatever its case") {
    const std::array<std::string_view, 3> names{"behaviours", "initializers", "rate"};
    CHECK(closest_name("Behaviors", names) == "behaviours");
    CHECK(closest_name("rtae", names) == "rate");
    CHECK(closest_name("colour", names).empty());
    CHECK(listed(names) == "behaviours, initializers, rate");
}

TEST_CASE("clipping never cuts a character in two") {
    CHECK(clip("abc", 3) == "abc");
    CHECK(clip("a\u20acb", 3) == "a...");
    CHECK(clip("a\u20acb", 4) == "a\u20ac...");
}

TEST_CASE("only well-formed UTF-8 has a length") {
    for (const auto& [code_point, bytes] : {std::pair<char32_t, std::string>{U'a', "a"},
                                            {U'\u00e9', "\u00e9"},
                                            {U'\u20ac', "\u20ac"},
                                            {U'\U0001f525', "\U0001f525"}}) {
        std::string encoded;
        append_utf8(encoded, code_point);
        CHECK(encoded == bytes);
        CHECK(utf8_length(bytes) == bytes.size());
    }
    for (const char* bad :
         {"\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"})
        CHECK(utf8_length(bad) == 0);
}

TEST_CASE("a path is escaped in a URL, and a damaged escape is read as it stands") {
    CHECK(url_below("/fx", "red dot/\u00e9#.png") == "/fx/red%20dot/%C3%A9%23.png");
    CHECK(url_below("", "a.png") == "a.png");
    CHECK(percent_decode("red%20dot%2") == "red dot%2");
    CHECK(percent_decode("%zz%41") == "%zzA");
}

TEST_CASE("a release may leave out its later parts") {
    CHECK(parse_release("v11") == std::array{11U, 0U, 0U});
    CHECK(parse_release("10.0.3") == std::array{10U, 0U, 3U});
    for (const char* bad : {"", "1.", "1.2.3.4", "latest", "-1"}) CHECK_FALSE(parse_release(bad));
}

TEST_CASE("sizes are in powers of a thousand") {
    CHECK(byte_size(999) == "999 B");
    CHECK(byte_size(1000) == "1.0 KB");
    CHECK(byte_size(1'340'000) == "1.3 MB");
}
