// Where every frame of an atlas lies.
#pragma once

#include "libnebula/bake/sheet_description.hpp"
#include "nebula/atlas.hpp"

namespace nebula::atlas {

// A picture on a page, which frames that look the same share.
struct Cell {
    std::size_t page = 0;
    Region place{};
};

struct Frame {
    std::size_t cell;
    std::uint32_t left, top;  // what was trimmed from those sides
};

struct Clip {
    std::string name;
    FlipbookFacts facts;
    std::vector<Frame> frames;
};

struct Layout {
    const Cell& cell_of(const Frame& frame) const { return cells[frame.cell]; }
    // Pixels of a page for each of the screen's.
    double scale() const { return scale_in_name(options.name) * options.frame_scale; }

    AtlasOptions options;
    std::vector<Size> pages{};
    std::vector<Cell> cells{};
    std::vector<Clip> clips{};
};

}  // namespace nebula::atlas
