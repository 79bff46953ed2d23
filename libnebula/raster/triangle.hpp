// One triangle of a strip, on the screen.
#pragma once

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/raster/coverage.hpp"

namespace nebula {

struct Triangle {
    // What changes across it. Each ramp is of the value times `nearness`, which undoes perspective.
    enum Value : std::size_t { red, green, blue, alpha, u, v, depth, nearness, value_count };

    struct Vertex {
        Corner at;
        std::array<double, value_count> values;
    };

    // The corners run anticlockwise or clockwise. With no area it has no rows.
    Triangle(std::array<Vertex, 3> vertices, const Strip& strip, Size picture);

    Run rows(int height) const { return coverage.is_empty() ? Run{0, 0} : coverage.rows(height); }

    const Material* material;
    int colour_planes;
    bool tiles;
    Coverage coverage;
    Corner centre{};
    std::array<Ramp, value_count> ramps{};
    Mipmaps mipmaps;
};

}  // namespace nebula
