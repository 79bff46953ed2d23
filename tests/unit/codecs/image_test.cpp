#include "libnebula/assets/media_type.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
using namespace std::string_literals;

TEST_CASE("images and sounds are told by their first bytes") {
    const std::vector<std::pair<std::string, std::string>> samples = {
        {"GIF89a", "image/gif"},
        {"\0\0\0 ftypavif"s, "image/avif"},
        {"<?xml version='1.0'?>\n<!-- a > b -->\n<svg>", "image/svg+xml"},
        {"RIFF\x24\0\0\0WAVEfmt "s, "audio/wav"},
        {"OggS\0\2"s, "audio/ogg"},
        {"fLaC", "audio/flac"},
        {"ID3\4\0\0"s, "audio/mpeg"},
        {"\xff\xfb\x90\x64", "audio/mpeg"},
        {"<html><svg>", "application/octet-stream"},
        {"\xff\xfep\0w\0"s, "application/octet-stream"},
        {"BMW drivers", "application/octet-stream"},
    };
    for (const auto& sample : samples) CHECK(media_type_of(Asset(sample.first, "no type")) == sample.second);
}

// Each sample is 8x6 and filled with #c86432.
TEST_CASE("each format decodes, and is refused when cut off at any length") {
    for (const char* name :
         {"baseline.jpg", "progressive.jpg", "lossless.webp", "palette.png", "deep-interlaced.png"}) {
        CAPTURE(name);
        const std::string whole = fixture("images/"s + name);
        const Image image = decode_image(whole, {});
        REQUIRE(image.width == 8);
        REQUIRE(image.height == 6);
        const std::array<int, 4> colour = {0xc8, 0x64, 0x32, 0xff};
        for (std::size_t i = 0; i < image.pixels.size(); ++i)
            CHECK(std::abs(image.pixels[i] - colour[i % 4]) <= 2);
        for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
            CHECK(failure_of([&] { decode_image(whole.substr(0, length), {}); }).code == "image-damaged");
        }
    }
}
