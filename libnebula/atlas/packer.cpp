#include "libnebula/atlas/packer.hpp"

#include <algorithm>
#include <cstdlib>

namespace {

// The system's qsort may put equals in any order, and the bytes must be the same on every machine.
template <typename Item>
void sort_stably(Item* items, int count, std::size_t /*size*/, int (*compare)(const void*, const void*)) {
    std::stable_sort(items, items + count, [&](const Item& a, const Item& b) { return compare(&a, &b) < 0; });
}

}  // namespace

#define STBRP_STATIC
#define STBRP_SORT sort_stably
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace nebula::atlas {
namespace {

// Each rectangle has its padding on the right and below, so the room is larger by that too.
PackedPage pack_into(std::span<const Size> sizes, Size room, std::uint32_t padding) {
    const auto padded = [&](std::uint32_t side) { return static_cast<int>(side + padding); };
    std::vector<stbrp_rect> rectangles;
    rectangles.reserve(sizes.size());
    for (const Size size : sizes) rectangles.push_back({.w = padded(size.width), .h = padded(size.height)});
    stbrp_context context;
    std::vector<stbrp_node> nodes(room.width + padding);
    stbrp_init_target(&context, padded(room.width), padded(room.height), nodes.data(), padded(room.width));
    stbrp_pack_rects(&context, rectangles.data(), static_cast<int>(rectangles.size()));

    PackedPage page{{}, std::vector<std::optional<Region>>(sizes.size())};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        if (rectangles[i].was_packed == 0) continue;
        const Region place{static_cast<std::uint32_t>(rectangles[i].x),
                           static_cast<std::uint32_t>(rectangles[i].y), sizes[i].width, sizes[i].height};
        page.places[i] = place;
        page.size = {std::max(page.size.width, place.x + place.width),
                     std::max(page.size.height, place.y + place.height)};
    }
    return page;
}

bool holds_all(const PackedPage& page) {
    return std::all_of(page.places.begin(), page.places.end(),
                       [](const auto& place) { return place.has_value(); });
}

std::uint64_t area_of(const PackedPage& page) {
    return std::uint64_t{page.size.width} * page.size.height;
}

}  // namespace

PackedPage pack_page(std::span<const Size> sizes, std::uint32_t side, std::uint32_t padding) {
    constexpr std::uint32_t kWidthsToTry = 32;
    PackedPage best = pack_into(sizes, {side, side}, padding);
    // A page with room to spare wastes part of its last row, and a narrower one may waste less.
    bool has_room = holds_all(best);
    for (std::uint32_t share = kWidthsToTry - 1; has_room && side * share >= kWidthsToTry; --share) {
        PackedPage narrower = pack_into(sizes, {side * share / kWidthsToTry, side}, padding);
        has_room = holds_all(narrower);
        if (has_room && area_of(narrower) < area_of(best)) best = std::move(narrower);
    }
    return best;
}

}  // namespace nebula::atlas
