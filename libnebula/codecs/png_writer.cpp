#include "libnebula/codecs/png_writer.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "libnebula/codecs/png_file.hpp"

namespace nebula {
namespace {

// Higher levels take several times as long as drawing, for files that are about a tenth smaller.
constexpr int kDeflateLevel = 1;
constexpr std::uint8_t kFilterUp = 2;

}  // namespace

PngWriter::PngWriter(std::uint32_t width, std::uint32_t height, bool has_alpha)
    : width_(width),
      height_(height),
      channels_(has_alpha ? 4 : 3),
      stride_(1 + channels_ * width),
      rows_(stride_ * height) {}

void PngWriter::place(const Image& frame, std::uint32_t left, std::uint32_t top) {
    const std::size_t width = frame.width;
    for (std::size_t y = 0; y < frame.height; ++y) {
        const std::uint8_t* from = &frame.pixels[4 * width * y];
        std::uint8_t* to = &rows_[(top + y) * stride_ + 1 + channels_ * left];
        if (channels_ == 4) {
            std::copy_n(from, 4 * width, to);
        } else {
            for (std::size_t x = 0; x < width; ++x) std::memcpy(to + 3 * x, from + 4 * x, 3);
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
    return png_file({{width_, height_}, channels_ == 4 ? PngColour::rgba : PngColour::rgb}, rows_,
                    kDeflateLevel);
}

std::string encode_png(const Image& image, bool has_alpha) {
    PngWriter png(image.width, image.height, has_alpha);
    png.place(image, 0, 0);
    return std::move(png).encode();
}

}  // namespace nebula
