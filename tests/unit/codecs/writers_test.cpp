#include <gif_lib.h>

#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "libnebula/codecs/animation.hpp"
#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/palette.hpp"
#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/codecs/wav_writer.hpp"
#include "tests/unit/support.hpp"

using namespace nebula;
using namespace std::string_literals;

namespace {

// No two rows are alike, so a wrong filter shows.
Image gradient(std::uint32_t width, std::uint32_t height) {
    Image image{width, height};
    for (std::uint32_t i = 0; i < width * height; ++i) {
        for (const std::uint32_t part : {i * 7, i * i, 255 - i, i * 3})
            image.pixels.push_back(static_cast<std::uint8_t>(part));
    }
    return image;
}

// In hundredths of a second, as giflib's decoder reads them.
std::vector<int> delays_in_gif(std::string_view file) {
    const auto read = [](GifFileType* gif, GifByteType* into, int count) {
        auto& rest = *static_cast<std::string_view*>(gif->UserData);
        const std::size_t size = rest.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(count));
        rest.remove_prefix(size);
        return static_cast<int>(size);
    };
    GifFileType* gif = DGifOpen(&file, read, nullptr);
    REQUIRE(gif != nullptr);
    CHECK(DGifSlurp(gif) == GIF_OK);
    std::vector<int> delays;
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        delays.push_back(control.DelayTime);
    }
    DGifCloseFile(gif, nullptr);
    return delays;
}

std::string gif_at(double fps, int frames) {
    std::string file;
    const auto gif = gif_animation({4, 4}, [&](std::string_view bytes) { file += bytes; });
    for (int i = 0; i < frames; ++i) gif->add(gradient(4, 4), i / fps, (i + 1) / fps);
    gif->finish();
    return file;
}

}  // namespace

TEST_CASE("stb_image reads back every byte of a PNG, and one without alpha as opaque") {
    Image image = gradient(5, 3);
    CHECK(decode_image(encode_png(image, true), {}).pixels == image.pixels);
    const Image opaque = decode_image(encode_png(image, false), {});
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) image.pixels[i] = 255;
    CHECK(opaque.pixels == image.pixels);
}

TEST_CASE("a PNG is clear where no frame was placed") {
    PngWriter png(2, 2, true);
    png.place({1, 1, {1, 2, 3, 4}}, 1, 1);
    const std::vector<std::uint8_t> expected{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4};
    CHECK(decode_image(std::move(png).encode(), {}).pixels == expected);
}

TEST_CASE("a WAV file has the bytes that Python's wave module writes, and clips without wrapping") {
    std::string file;
    const ByteSink sink = [&](std::string_view bytes) { file += bytes; };
    WavWriter wav(2, 48000, sink);
    wav.add(std::array{0.5, -0.25, 2.0, -3.0});
    CHECK(file ==
          "RIFF\54\0\0\0WAVEfmt \20\0\0\0\1\0\2\0\200\273\0\0\0\356\2\0\4\0\20\0"
          "data\10\0\0\0\0\100\0\340\377\177\0\200"s);
    CHECK(wav.levels().peak == 3);
    CHECK(wav.levels().clipped_samples == 2);
    CHECK_FALSE(wav.levels().is_silent);
}

TEST_CASE("NaN, and what rounds to nothing, are silence in a WAV file") {
    const ByteSink sink = [](std::string_view) {};
    WavWriter wav(1, 48000, sink);
    wav.add(std::array{std::numeric_limits<double>::quiet_NaN(), 1e-6});
    CHECK(wav.levels().is_silent);
}

TEST_CASE("a GIF keeps its total time, and leaves out frames that a browser would slow down") {
    CHECK(delays_in_gif(gif_at(30, 3)) == std::vector{3, 4, 3});
    CHECK(delays_in_gif(gif_at(100, 6)) == std::vector{2, 2, 2});
}

TEST_CASE("a picture of few colours keeps each of them in a palette") {
    const Image image{3, 1, {255, 0, 0, 255, 0, 40, 0, 255, 8, 8, 200, 255}};
    const IndexedImage indexed = reduce_colours(image);
    REQUIRE(indexed.indices.size() == 3);
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(std::memcmp(indexed.colours[indexed.indices[i]].data(), &image.pixels[4 * i], 3) == 0);
}
