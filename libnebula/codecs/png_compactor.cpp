#include "libnebula/codecs/png_compactor.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

namespace nebula {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr int kQuickLevel = 2;
constexpr int kBestLevel = 12;

// An image in one of PNG's forms, before filtering.
struct Layout {
    PngHeader header;
    std::size_t pixel_bytes;  // 1 where a byte holds several pixels
    Bytes samples{};
};

// A profile is for either grey or colour, so an image that has one keeps its three channels.
Layout fewest_channels(const Image& image, std::string_view chunks) {
    bool is_grey = chunks.empty();
    bool is_opaque = true;
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        const std::uint8_t* pixel = &image.pixels[i];
        is_grey &= pixel[0] == pixel[1] && pixel[0] == pixel[2];
        is_opaque &= pixel[3] == 255;
    }
    const PngColour opaque = is_grey ? PngColour::grey : PngColour::rgb;
    const PngColour translucent = is_grey ? PngColour::grey_alpha : PngColour::rgba;
    const std::size_t colours = is_grey ? 1 : 3;
    Layout layout{{{image.width, image.height}, is_opaque ? opaque : translucent, 8, std::string(chunks)},
                  colours + (is_opaque ? 0 : 1)};
    layout.samples.reserve(image.pixels.size() / 4 * layout.pixel_bytes);
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        for (std::size_t part = 0; part < colours; ++part) layout.samples.push_back(image.pixels[i + part]);
        if (!is_opaque) layout.samples.push_back(image.pixels[i + 3]);
    }
    return layout;
}

// They sort by alpha and then by green, so that pixels which are alike get indices that are near.
std::uint32_t colour_key(const Image& image, std::size_t index) {
    const std::uint8_t* pixel = &image.pixels[4 * index];
    return std::uint32_t{pixel[3]} << 24 | pixel[1] << 16 | pixel[0] << 8 | pixel[2];
}

// Sorted. Nothing when there are more than a palette holds.
std::optional<std::vector<std::uint32_t>> list_colours(const Image& image) {
    std::vector<std::uint32_t> colours;
    for (std::size_t i = 0; i < image.pixels.size() / 4; ++i) {
        const std::uint32_t key = colour_key(image, i);
        if (i > 0 && key == colour_key(image, i - 1)) continue;
        const auto place = std::lower_bound(colours.begin(), colours.end(), key);
        if (place != colours.end() && *place == key) continue;
        if (colours.size() == 256) return std::nullopt;
        colours.insert(place, key);
    }
    return colours;
}

std::string palette_chunks(const std::vector<std::uint32_t>& colours) {
    std::string rgb, alphas;
    for (const std::uint32_t key : colours) {
        rgb += {static_cast<char>(key >> 8), static_cast<char>(key >> 16), static_cast<char>(key)};
        if (key >> 24 != 255) alphas += static_cast<char>(key >> 24);
    }
    return png_chunk("PLTE", rgb) + (alphas.empty() ? "" : png_chunk("tRNS", alphas));
}

Layout with_palette(const Image& image, const std::vector<std::uint32_t>& colours, std::string_view chunks) {
    std::uint8_t depth = 1;
    while (colours.size() > std::size_t{1} << depth) depth *= 2;
    const std::size_t stride = (std::size_t{image.width} * depth + 7) / 8;
    Layout layout{{{image.width, image.height},
                   PngColour::palette,
                   depth,
                   std::string(chunks) + palette_chunks(colours)},
                  1,
                  Bytes(stride * image.height)};
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::uint32_t key = colour_key(image, y * image.width + x);
            const auto index = std::lower_bound(colours.begin(), colours.end(), key) - colours.begin();
            const std::size_t bit = x * depth;
            layout.samples[y * stride + bit / 8] |= static_cast<std::uint8_t>(index << (8 - depth - bit % 8));
        }
    }
    return layout;
}

// With the numbers that name them in the file.
enum class Filter : std::uint8_t { none = 0, left = 1, above = 2, paeth = 4 };

int predict(Filter filter, int left, int above, int corner) {
    if (filter == Filter::none) return 0;
    if (filter == Filter::left) return left;
    if (filter == Filter::above) return above;
    const int from_left = std::abs(above - corner);
    const int from_above = std::abs(left - corner);
    const int from_corner = std::abs(left + above - 2 * corner);
    if (from_left <= from_above && from_left <= from_corner) return left;
    return from_above <= from_corner ? above : corner;
}

Bytes filtered(const Layout& layout, Filter filter) {
    const std::size_t height = layout.header.size.height;
    const std::size_t stride = layout.samples.size() / height;
    const std::size_t back = layout.pixel_bytes;
    const Bytes zeros(stride);
    Bytes rows((stride + 1) * height);
    for (std::size_t y = 0; y < height; ++y) {
        const std::uint8_t* row = &layout.samples[y * stride];
        const std::uint8_t* above = y > 0 ? row - stride : zeros.data();
        std::uint8_t* out = &rows[y * (stride + 1)];
        *out++ = static_cast<std::uint8_t>(filter);
        for (std::size_t i = 0; i < back; ++i)
            out[i] = static_cast<std::uint8_t>(row[i] - predict(filter, 0, above[i], 0));
        for (std::size_t i = back; i < stride; ++i)
            out[i] =
                static_cast<std::uint8_t>(row[i] - predict(filter, row[i - back], above[i], above[i - back]));
    }
    return rows;
}

std::vector<Layout> layouts_worth_trying(const Image& image, std::string_view chunks) {
    std::vector<Layout> layouts;
    layouts.push_back(fewest_channels(image, chunks));
    const auto colours = list_colours(image);
    // Grey is already a byte a pixel, and a palette does better only with four bits or fewer.
    if (colours && (layouts[0].pixel_bytes > 1 || colours->size() <= 16))
        layouts.push_back(with_palette(image, *colours, chunks));
    return layouts;
}

}  // namespace

PngCompactor::PngCompactor(const Image& image, std::string_view chunks) {
    for (const Layout& layout : layouts_worth_trying(image, chunks)) {
        for (const Filter filter : {Filter::none, Filter::left, Filter::above, Filter::paeth}) {
            Bytes rows = filtered(layout, filter);
            const std::size_t size = png_file(layout.header, rows, kQuickLevel).size();
            if (size >= quick_size_) continue;
            header_ = layout.header;
            rows_ = std::move(rows);
            quick_size_ = size;
        }
    }
}

std::string PngCompactor::encode() const {
    return png_file(header_, rows_, kBestLevel);
}

}  // namespace nebula
