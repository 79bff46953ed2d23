// The grid of a sprite sheet, and its description.
#pragma once

#include <filesystem>
#include <string>

#include "libnebula/bake/sheet_description.hpp"

namespace nebula {

struct Grid {
    std::uint32_t left_of(std::size_t frame) const {
        return static_cast<std::uint32_t>(frame % columns) * (cell.width + padding);
    }
    std::uint32_t top_of(std::size_t frame) const {
        return static_cast<std::uint32_t>(frame / columns) * (cell.height + padding);
    }

    Size cell;
    std::uint32_t columns;
    std::uint32_t padding;
    Size sheet;
};

// Throws, with sizes that would fit, when the sheet is past the texture limit.
Grid lay_out_sheet(std::size_t frames, Size cell, const SheetOptions& request, const Limits& limits);

std::string describe_sheet(const std::filesystem::path& image, const Grid& grid, std::size_t frames,
                           const FlipbookFacts& facts);

}  // namespace nebula
