#pragma once

#include <array>
#include <span>
#include <vector>

#include "libnebula/draw/buffers/piece_writer.hpp"

namespace nebula {

// Whether sorting by depth would move nothing, as in a 2D scene that is seen from the front.
bool is_in_depth_order(const PieceWriter& written);

// Puts what has been written in an order to draw it in. A result lasts until the next call.
class PieceOrder {
public:
    // Some records of a piece, which are drawn one after another.
    struct Entry {
        std::uint32_t key;
        std::uint32_t piece;
        std::uint32_t first, count;
    };

    std::span<const Entry> as_given(std::span<const Piece> pieces);
    // For pieces whose order does not show: those that can share a call come together.
    std::span<const Entry> by_state(std::span<const Piece> pieces);
    // Sprite by sprite, as three.js draws, and as raster/placing.cpp does.
    std::span<const Entry> by_depth(const PieceWriter& written);

private:
    static constexpr std::size_t kMostDigitBits = 12;

    void list_with_depths(const PieceWriter& written);
    void sort_by_key();
    void sort_by_digit(std::uint32_t least_key, std::size_t shift, std::size_t bits);
    void settle_ties(const PieceWriter& written);

    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
    std::array<std::uint32_t, 1U << kMostDigitBits> starts_{};  // for each value of a digit
};

}  // namespace nebula
