#pragma once

#include <span>
#include <vector>

#include "libnebula/draw/buffers/piece.hpp"

namespace nebula {

// Puts pieces in an order to draw them in. A result lasts until the next call.
class PieceOrder {
public:
    struct Entry {
        std::uint32_t key;
        std::uint32_t piece;
    };

    std::span<const Entry> as_given(std::span<const Piece> pieces);
    // For pieces whose order does not show: those that can share a call come together.
    std::span<const Entry> by_state(std::span<const Piece> pieces);
    // As three.js draws, and as raster/placing.cpp does.
    std::span<const Entry> by_depth(std::span<const Piece> pieces);

private:
    void sort_by_key();

    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
};

}  // namespace nebula
