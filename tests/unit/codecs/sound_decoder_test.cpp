#include "libnebula/codecs/sound_decoder.hpp"

#include <algorithm>

#include "tests/unit/support.hpp"

using namespace nebula;
using namespace nebula::test;
using namespace std::string_literals;

// Each sample is 0.3 s of 1 kHz at half of full scale, at 22,050 Hz.
TEST_CASE("each sound format decodes to its tone, and is damaged when cut in half") {
    for (const char* name : {"tone.wav", "tone.flac", "tone.ogg", "tone.mp3"}) {
        CAPTURE(name);
        const std::string whole = fixture("sounds/"s + name);
        const Sound sound = decode_sound(whole, {});
        CHECK(sound.rate == 22050);
        REQUIRE(sound.samples.size() == 6615);
        const float peak = *std::max_element(sound.samples.begin(), sound.samples.end());
        CHECK(peak == doctest::Approx(0.5).epsilon(0.05));
        CHECK(failure_of([&] { decode_sound(whole.substr(0, whole.size() / 2), {}); }).code ==
              "sound-damaged");
    }
}

TEST_CASE("a sound that decodes to more than an asset may hold is refused") {
    const std::string flac = fixture("sounds/tone.flac");
    CHECK(failure_of([&] { decode_sound(flac, {.asset_bytes = flac.size()}); }).code == "limit-exceeded");
}
