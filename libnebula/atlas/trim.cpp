#include "libnebula/atlas/trim.hpp"

#include <algorithm>
#include <string_view>

namespace nebula::atlas {
namespace {

std::string_view row_of(const Image& image, std::size_t y) {
    const std::size_t bytes = std::size_t{4} * image.width;
    return {reinterpret_cast<const char*>(&image.pixels[y * bytes]), bytes};
}

Region used_region(const Image& frame) {
    std::uint32_t left = frame.width, right = 0, top = frame.height, bottom = 0;
    for (std::uint32_t y = 0; y < frame.height; ++y) {
        const std::string_view row = row_of(frame, y);
        const std::size_t first = row.find_first_not_of('\0');
        if (first == std::string_view::npos) continue;
        left = std::min(left, static_cast<std::uint32_t>(first / 4));
        right = std::max(right, static_cast<std::uint32_t>(row.find_last_not_of('\0') / 4 + 1));
        top = std::min(top, y);
        bottom = y + 1;
    }
    return bottom == 0 ? Region{0, 0, 1, 1} : Region{left, top, right - left, bottom - top};
}

}  // namespace

Trimmed trim(const Image& frame) {
    const Region used = used_region(frame);
    Trimmed trimmed{{used.width, used.height, {}}, used.x, used.y};
    trimmed.image.pixels.reserve(std::size_t{4} * used.width * used.height);
    Sha256 hash;
    hash.update(std::to_string(used.width) + ":");
    for (std::uint32_t y = used.y; y < used.y + used.height; ++y) {
        const std::string_view row =
            row_of(frame, y).substr(std::size_t{4} * used.x, std::size_t{4} * used.width);
        trimmed.image.pixels.insert(trimmed.image.pixels.end(), row.begin(), row.end());
        hash.update(row);
    }
    trimmed.hash = hash.finish();
    return trimmed;
}

}  // namespace nebula::atlas
