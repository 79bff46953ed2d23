// The frame of a PNG file, around rows that are already filtered.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "nebula/image.hpp"

namespace nebula {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

enum class PngColour : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

struct PngHeader {
    Size size;
    PngColour colour;
    std::uint8_t depth = 8;
    std::string chunks{};  // whole ones, which go before the pixels
};

std::string png_chunk(std::string_view type, std::string_view data);

// `level` is libdeflate's, from 1 to 12.
std::string png_file(const PngHeader& header, std::span<const std::uint8_t> rows, int level);

}  // namespace nebula
