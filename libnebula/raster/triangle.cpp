#include "libnebula/raster/triangle.hpp"

#include <algorithm>

namespace nebula {

Triangle::Triangle(std::array<Vertex, 3> vertices, const Strip& strip, Size picture)
    : material(strip.material), colour_planes(strip.texture->colour_planes()), tiles(strip.tiles) {
    const Coverage covered(std::array{vertices[0].at, vertices[1].at, vertices[2].at}, picture);
    for (Vertex& vertex : vertices) vertex.at = snapped(vertex.at);
    const Vertex &a = vertices[0], &b = vertices[1], &c = vertices[2];
    const Corner to_b{b.at.x - a.at.x, b.at.y - a.at.y}, to_c{c.at.x - a.at.x, c.at.y - a.at.y};
    const double area = to_b.x * to_c.y - to_b.y * to_c.x;
    if (covered.is_empty() || area == 0) return;
    coverage = covered;
    // Ramps are floats, so they count from a point in the picture.
    centre = {std::clamp<double>((a.at.x + b.at.x + c.at.x) / 3, 0, picture.width),
              std::clamp<double>((a.at.y + b.at.y + c.at.y) / 3, 0, picture.height)};
    for (std::size_t i = 0; i < value_count; ++i) {
        const auto weighted = [i](const Vertex& vertex) {
            return vertex.values[i] * (i == nearness ? 1 : vertex.values[nearness]);
        };
        const double rise_b = weighted(b) - weighted(a), rise_c = weighted(c) - weighted(a);
        const double across = (rise_b * to_c.y - rise_c * to_b.y) / area,
                     down = (rise_c * to_b.x - rise_b * to_c.x) / area;
        ramps[i] = {
            static_cast<float>(across), static_cast<float>(down),
            static_cast<float>(weighted(a) + across * (centre.x - a.at.x) + down * (centre.y - a.at.y))};
    }
    // One choice of mipmaps, at the centre, serves the whole triangle.
    const auto slope_of = [&](Value value) {
        const Ramp &top = ramps[value], &bottom = ramps[nearness];
        const float there = top.c / bottom.c;
        return Ramp{(top.a - there * bottom.a) / bottom.c, (top.b - there * bottom.b) / bottom.c, there};
    };
    mipmaps = choose_mipmaps(*strip.texture, slope_of(u), slope_of(v));
}

}  // namespace nebula
