// libpng reports by longjmp unless its callbacks leave first. Ours throw, which unwinds through its C.
#include <png.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "libnebula/codecs/image_structure.hpp"
#include "libnebula/codecs/pixel_decoders.hpp"
#include "libnebula/codecs/png_file.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

[[noreturn]] void fail_damaged(png_structp /*png*/, png_const_charp cause) {
    fail_damaged_image("PNG", "its pixels do not decode (" + std::string(cause) + ")");
}

void ignore_warning(png_structp /*png*/, png_const_charp /*warning*/) {}

// So that a lack of memory is std::bad_alloc, and not one more complaint about the file.
png_voidp allocate(png_structp /*png*/, png_alloc_size_t size) {
    return ::operator new(size);
}

void release(png_structp /*png*/, png_voidp memory) {
    ::operator delete(memory);
}

void take_bytes(png_structp png, png_bytep to, std::size_t size) {
    auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (size > unread.size()) fail_damaged(png, "it is cut off");
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(to), size));
}

struct Reader {
    Reader() = default;
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }

    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, nullptr, fail_damaged, ignore_warning,
                                               nullptr, allocate, release);
    png_infop info = png_create_info_struct(png);
};

// Each row starts with its indices. Past the end of a short palette Chromium takes the last colour, and
// libpng black.
void look_up_colours(const Reader& reader, std::span<const png_bytep> rows, std::size_t width) {
    png_colorp colours = nullptr;
    png_bytep alphas = nullptr;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(reader.png, reader.info, &colours, &colour_count);
    png_get_tRNS(reader.png, reader.info, &alphas, &alpha_count, nullptr);
    if (colour_count == 0) fail_damaged(reader.png, "it has no palette");
    for (png_bytep row : rows) {
        for (std::size_t x = width; x-- > 0;) {
            const int index = std::min<int>(row[x], colour_count - 1);
            const png_byte alpha = index < alpha_count ? alphas[index] : 255;
            const std::array pixel{colours[index].red, colours[index].green, colours[index].blue, alpha};
            std::copy(pixel.begin(), pixel.end(), row + 4 * x);
        }
    }
}

void ask_for_rgba(png_structp png) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
}

// Into `place`, which lies within `image`.
void decode_still(std::string_view bytes, Image& image, const Region& place) {
    const Reader reader;
    png_structp png = reader.png;
    png_set_read_fn(png, &bytes, take_bytes);
    // An upload to WebGL applies no gamma and no profile, so every chunk that is not about pixels is skipped.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, reader.info);
    if (png_get_image_width(png, reader.info) != place.width ||
        png_get_image_height(png, reader.info) != place.height)
        fail_damaged(png, "it gives two different sizes");
    const bool has_palette = png_get_color_type(png, reader.info) == PNG_COLOR_TYPE_PALETTE;
    if (has_palette) {
        png_set_packing(png);
    } else {
        ask_for_rgba(png);
    }

    std::vector<png_bytep> rows(place.height);
    for (std::size_t y = 0; y < rows.size(); ++y)
        rows[y] = &image.pixels[4 * ((place.y + y) * image.width + place.x)];
    png_read_image(png, rows.data());
    png_read_end(png, nullptr);
    if (has_palette) look_up_colours(reader, rows, place.width);
}

// An animated PNG may hold a poster for programs that cannot animate. A browser shows the first frame
// instead.
class FrameBehindPoster {
public:
    explicit FrameBehindPoster(std::string_view bytes) {
        for_each_png_chunk(bytes, [&](const PngChunk& chunk) { take(chunk); });
    }

    bool exists() const { return is_animated_ && !pixels_.empty() && control_.size() >= 20; }

    Region place() const {
        return {big_endian(control_, 12, 4), big_endian(control_, 16, 4), big_endian(control_, 4, 4),
                big_endian(control_, 8, 4)};
    }

    // The frame as a file of its own, since libpng knows nothing of animation.
    std::string as_still() const {
        const std::string header = std::string(control_.substr(4, 8)).append(coding_);
        return std::string(kPngSignature) + png_chunk("IHDR", header) + palette_ +
               png_chunk("IDAT", pixels_) + png_chunk("IEND", {});
    }

private:
    void take(const PngChunk& chunk) {
        constexpr std::size_t kSizeFields = 8, kSequenceNumber = 4;
        const auto after = [&](std::size_t start) {
            return chunk.data.substr(std::min(start, chunk.data.size()));
        };
        if (chunk.type == "IHDR") coding_ = after(kSizeFields);
        if (chunk.type == "acTL") is_animated_ = true;
        if (chunk.type == "PLTE" || chunk.type == "tRNS") palette_ += png_chunk(chunk.type, chunk.data);
        if (chunk.type == "fcTL" && ++frames_ == 1) control_ = chunk.data;
        if (chunk.type == "fdAT" && frames_ == 1) pixels_ += after(kSequenceNumber);
    }

    std::string_view coding_, control_;
    std::string palette_, pixels_;
    std::size_t frames_ = 0;
    bool is_animated_ = false;
};

bool lies_within(const Region& place, const Image& image) {
    return std::uint64_t{place.x} + place.width <= image.width &&
           std::uint64_t{place.y} + place.height <= image.height;
}

}  // namespace

void decode_png(std::string_view bytes, Image& image) {
    const FrameBehindPoster frame(bytes);
    if (!frame.exists()) return decode_still(bytes, image, {0, 0, image.width, image.height});
    if (!lies_within(frame.place(), image)) fail_damaged_image("PNG", "its first frame lies outside it");
    decode_still(frame.as_still(), image, frame.place());
}

}  // namespace nebula
