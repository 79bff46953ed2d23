#include "libnebula/codecs/png_writer.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <random>

#include "libnebula/codecs/png_file.hpp"
#include "libnebula/core/platform.hpp"

namespace nebula {
namespace {

constexpr std::uint8_t kFilterUp = 2;

// Higher levels take far longer, for files that are at most about a tenth smaller. Goldens are committed, so
// a change here would also rewrite each one that is recorded again.
constexpr int kDeflateLevel = 1;

void copy_without_alpha(const std::uint8_t* from, std::size_t pixels, std::uint8_t* to) {
    // Whole pixels move faster, and the next one overwrites the alpha.
    for (std::size_t x = 0; x + 1 < pixels; ++x) std::memcpy(to + 3 * x, from + 4 * x, 4);
    std::memcpy(to + 3 * (pixels - 1), from + 4 * (pixels - 1), 3);
}

}  // namespace

PngWriter::PngWriter(std::uint32_t width, std::uint32_t height, bool has_alpha)
    : width_(width),
      height_(height),
      channels_(has_alpha ? 4 : 3),
      stride_(1 + channels_ * width),
      rows_(static_cast<std::uint8_t*>(std::calloc(height, stride_)), std::free) {
    if (!rows_) throw std::bad_alloc();
}

void PngWriter::place(const Image& frame, std::uint32_t left, std::uint32_t top) {
    const std::size_t width = frame.width;
    for (std::size_t y = 0; y < frame.height; ++y) {
        const std::uint8_t* from = &frame.pixels[4 * width * y];
        std::uint8_t* to = &rows_[(top + y) * stride_ + 1 + channels_ * left];
        if (channels_ == 4) {
            std::copy_n(from, 4 * width, to);
        } else {
            copy_without_alpha(from, width, to);
        }
    }
}

std::string PngWriter::encode() && {
    // Each row becomes its difference from the row above. Working upwards leaves that row as it was.
    for (std::size_t y = height_ - 1; y > 0; --y) {
        std::uint8_t* row = &rows_[y * stride_];
        std::transform(row, row + stride_, row - stride_, row, std::minus<>());
        row[0] = kFilterUp;
    }
    const std::span filtered(rows_.get(), stride_ * height_);
    return png_file({{width_, height_}, channels_ == 4 ? PngColour::rgba : PngColour::rgb}, filtered,
                    kDeflateLevel);
}

void warm_up_png_encoding() {
    if (platform::this_build() == platform::Build::native) return;
    // Faint noise, like filtered rows, and enough of it for V8 to find the compressor hot.
    constexpr std::size_t kSampleBytes = 128 << 10;
    std::vector<std::uint8_t> rows(kSampleBytes);
    std::minstd_rand random;
    for (std::uint8_t& byte : rows) byte = static_cast<std::uint8_t>(random() % 8);
    png_file({{1, 1}, PngColour::rgba}, rows, kDeflateLevel);
}

std::string encode_png(const Image& image, bool has_alpha) {
    PngWriter png(image.width, image.height, has_alpha);
    png.place(image, 0, 0);
    return std::move(png).encode();
}

}  // namespace nebula
