#include "libnebula/codecs/png_writer.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace nebula {
namespace {

// Higher levels take several times as long as drawing, for files that are about a tenth smaller.
constexpr int kDeflateLevel = 1;
constexpr std::uint8_t kFilterUp = 2;

void put(std::string& out, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(value >> shift);
}

void put_chunk(std::string& out, std::string_view type, std::string_view data) {
    put(out, data.size());
    out.append(type).append(data);
    const std::size_t checked = type.size() + data.size();
    put(out, libdeflate_crc32(0, out.data() + out.size() - checked, checked));
}

void put_pixels(std::string& out, const std::vector<std::uint8_t>& rows) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
    // Not zeroed, so that only the pages that are used take memory.
    const std::unique_ptr<char[]> packed(new char[room]);
    put_chunk(out, "IDAT",
              {packed.get(),
               libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), room)});
}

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
    std::string header;
    put(header, width_);
    put(header, height_);
    header += {8, channels_ == 4 ? '\6' : '\2', 0, 0, 0};

    std::string file = "\x89PNG\r\n\x1a\n";
    put_chunk(file, "IHDR", header);
    put_pixels(file, rows_);
    put_chunk(file, "IEND", {});
    return file;
}

std::string encode_png(const Image& image, bool has_alpha) {
    PngWriter png(image.width, image.height, has_alpha);
    png.place(image, 0, 0);
    return std::move(png).encode();
}

}  // namespace nebula
