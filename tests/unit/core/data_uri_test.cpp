#include "libnebula/core/data_uri.hpp"

#include <cctype>

#include "libnebula/core/base64.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;

namespace {

std::string decoded(const std::string& uri) {
    std::string spent = uri;
    const std::optional<Asset> asset = take_data_uri(spent);
    if (asset) return std::string(asset->bytes());
    return spent == uri ? "refused" : "refused, but changed";
}

}  // namespace

TEST_CASE("base64 follows the vectors of RFC 4648, in both directions") {
    const std::vector<std::string> encoded = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (std::size_t length = 0; length < encoded.size(); ++length) {
        CHECK(decoded("data:;base64," + encoded[length]) == std::string("foobar", length));
        CHECK(to_data_uri("a/b", std::string("foobar", length)) == "data:a/b;base64," + encoded[length]);
    }
}

TEST_CASE("each character of base64 has its value at every place of a long text, on every instruction set") {
    const std::string alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    // 67 is prime, so each character comes to each place of a block. The last length spans several pieces.
    for (const std::size_t length : {15U, 16U, 18U, 47U, 1072U, 140'003U}) {
        std::string text, expected(length * 6 / 8, '\0');
        for (std::size_t i = 0; i < length; ++i) text += alphabet[i % 67 % 64];
        for (std::size_t bit = 0; bit < expected.size() * 8; ++bit) {
            const std::size_t is_set = (bit / 6 % 67 % 64) >> (5 - bit % 6) & 1;
            expected[bit / 8] = static_cast<char>(expected[bit / 8] | is_set << (7 - bit % 8));
        }
        CAPTURE(length);
        test::on_each_simd_level([&] { CHECK(decoded("data:;base64," + text) == expected); });
    }
}

TEST_CASE("a data URI that a browser decodes is decoded") {
    for (const char* uri : {"data:;base64,Zm9vYg", "data:;base64,Zm9v\r\n Yg==\n",
                            " DATA:a/b;x=y; BASE64,Zm9vYg==", "data:;base64,Zm9vYg%3D%3d",
                            "data:;base64,Zm9vYg==#part", "data:a/b,f%6fob"}) {
        CAPTURE(uri);
        CHECK(decoded(uri) == "foob");
    }
}

TEST_CASE("a data URI that a browser refuses is refused, and left as it was") {
    for (const char* body :
         {"Q=Q=", "Zm9vY", "Zm9vYg=", "Zm9v====", "Zm9v-_Yg", "Zg==Zg==", "Zm9vYm\xc3\xa9"}) {
        CAPTURE(body);
        CHECK(decoded(std::string("data:;base64,") + body) == "refused");
    }
    CHECK(decoded("data:image/png;base64") == "refused");
}

TEST_CASE("only the alphabet is base64, and a stray at any depth leaves the text as it was") {
    std::string letters;
    while (letters.size() < 70'003) letters += "Zm9v+/Yg019azAZ";
    letters.resize(70'003);
    for (const std::size_t at : {0U, 7U, 15U, 16U, 37U, 65'536U, 69'999U, 70'001U}) {
        for (int code = 0; code < 256; ++code) {
            const char c = static_cast<char>(code);
            const bool is_base64 = (code < 128 && std::isalnum(code) != 0) || c == '+' || c == '/';
            std::string text = "head," + letters;
            text[5 + at] = c;
            CAPTURE(at);
            CAPTURE(code);
            test::on_each_simd_level([&] {
                std::string buffer = text;
                REQUIRE(decode_base64_in_place(buffer, std::string_view(buffer).substr(5)) == is_base64);
                REQUIRE((is_base64 ? buffer.size() == 52'502 : buffer == text));
            });
        }
    }
}

TEST_CASE("a ref is the SHA-256 of the decoded bytes") {
    std::string uri = "data:;base64,YWJj";
    CHECK(take_data_uri(uri)->ref().text() ==
          "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}
