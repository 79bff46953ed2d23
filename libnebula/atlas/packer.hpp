#pragma once

#include <optional>
#include <span>
#include <vector>

#include "nebula/image.hpp"

namespace nebula::atlas {

struct PackedPage {
    Size size;
    std::vector<std::optional<Region>> places;  // one for each size; none for those that must wait
};

// Fills a page whose sides are at most `side`. It is no larger than what it holds.
PackedPage pack_page(std::span<const Size> sizes, std::uint32_t side, std::uint32_t padding);

}  // namespace nebula::atlas
