#include "libnebula/assets/media_type.hpp"

#include "tests/unit/support.hpp"
#include "tests/unit/tiny_effects.hpp"

using namespace nebula;
using namespace nebula::test;

TEST_CASE("each kind of image and sound is told from its bytes") {
    for (const auto& [file, type] : {std::pair("images/palette.png", "image/png"),
                                     {"images/baseline.jpg", "image/jpeg"},
                                     {"images/lossless.webp", "image/webp"},
                                     {"sounds/tone.wav", "audio/wav"},
                                     {"sounds/tone.ogg", "audio/ogg"},
                                     {"sounds/tone.flac", "audio/flac"},
                                     {"sounds/tone.mp3", "audio/mpeg"}}) {
        CHECK(sniff_media_type(fixture(file)).value_or("none") == type);
    }
}

TEST_CASE("a page that holds an SVG is no image") {
    CHECK(sniff_media_type("<?xml version=\"1.0\"?>\n<!-- a > b --><svg/>").value_or("none") ==
          "image/svg+xml");
    CHECK_FALSE(sniff_media_type("<!DOCTYPE html><html><svg/></html>"));
}

TEST_CASE("the bytes tell the type before the label does, and a malformed label never") {
    CHECK(media_type_of(Asset(kImage, "image/jpeg")) == "image/gif");
    CHECK(media_type_of(Asset("mystery", "image/ktx2")) == "image/ktx2");
    CHECK(media_type_of(Asset("mystery", "image/png,\"x")) == "application/octet-stream");
}
