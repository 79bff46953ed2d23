// libjpeg ends the process unless its callbacks leave first. Ours throw, which unwinds through its C.
#include <array>
#include <cstdio>
#include <span>

// Each needs what stands before it.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/codecs/pixel_decoders.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

[[noreturn]] void fail_unsupported() {
    fail(codes::kImageDamaged,
         "this kind of JPEG (lossless, 12-bit or arithmetic) is not one that browsers show",
         "save it as a baseline JPEG, or convert it to PNG");
}

[[noreturn]] void on_error(j_common_ptr jpeg) {
    const int code = jpeg->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (code == JERR_SOF_UNSUPPORTED || code == JERR_BAD_PRECISION) fail_unsupported();
    std::array<char, JMSG_LENGTH_MAX> cause{};
    jpeg->err->format_message(jpeg, cause.data());
    fail_damaged_image("JPEG", cause.data());
}

// After these libjpeg makes pixels up. Its other warnings, as of padding, cost none.
void on_message(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
        on_error(jpeg);
}

// Each scan passes over the whole image, so a small file could take hours. Chromium stops at the same count.
void on_progress(j_common_ptr jpeg) {
    constexpr int kMostScans = 100;
    if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number >= kMostScans)
        fail_damaged_image("JPEG", "it has too many scans");
}

struct Reader {
    Reader() {
        jpeg.err = jpeg_std_error(&errors);
        errors.error_exit = on_error;
        errors.emit_message = on_message;
        jpeg_create_decompress(&jpeg);
        jpeg.progress = &progress;
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { jpeg_destroy_decompress(&jpeg); }

    jpeg_decompress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg_progress_mgr progress{.progress_monitor = on_progress};
};

// Photoshop stores each ink inverted, and browsers expect that of every file.
void inks_to_light(std::span<std::uint8_t> pixels) {
    for (std::size_t at = 0; at < pixels.size(); at += 4) {
        for (std::uint8_t& part : pixels.subspan(at, 3))
            part = static_cast<std::uint8_t>(part * pixels[at + 3] / 255);
        pixels[at + 3] = 255;
    }
}

}  // namespace

void decode_jpeg(std::string_view bytes, Image& image) {
    Reader reader;
    jpeg_decompress_struct& jpeg = reader.jpeg;
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    if (jpeg.arith_code != 0) fail_unsupported();
    if (jpeg.image_width != image.width || jpeg.image_height != image.height)
        fail_damaged_image("JPEG", "it gives two different sizes");
    const bool has_inks = jpeg.out_color_space == JCS_CMYK;
    if (!has_inks) jpeg.out_color_space = JCS_EXT_RGBA;

    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < image.height) {
        JSAMPROW row = &image.pixels[std::size_t{4} * image.width * jpeg.output_scanline];
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    if (has_inks) inks_to_light(image.pixels);
}

}  // namespace nebula
