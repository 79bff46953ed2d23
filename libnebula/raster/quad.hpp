// A sprite or a point on the screen, as two triangles.
#pragma once

#include "libnebula/draw/draw_items.hpp"
#include "libnebula/draw/view.hpp"
#include "libnebula/raster/coverage.hpp"

namespace nebula {

class Quad {
public:
    // `side` is in pixels.
    Quad(const Sprite& sprite, const View::Point& centre, double side, const Blend& blended_by, Size picture);
    Quad(const Point& point, const View::Point& centre, double side, Size picture);

    // Nothing outside these can change.
    Run rows(int height) const;
    PerRow<Run> columns(Run rows, int width) const;

    const Material* material;
    std::array<float, 3> colour;
    float opacity;
    int colour_planes;
    Blend blend;
    float depth;
    double centre_x, centre_y;
    // Texture coordinates in the first triangle. In the second, `diagonal` is positive and adds its bends.
    Ramp u{}, v{}, diagonal{};
    float bend_u = 0, bend_v = 0;
    Mipmaps mipmaps;
    // The tint as the pixel loop needs it: see encode_tint(). A material that skips encoding has none.
    std::array<float, 3> encoded_tint{};

private:
    // Bottom left, bottom right, top right and top left of the image.
    using Corners = std::array<Corner, 4>;

    void encode_tint();
    bool map_texture(const Corners& corners);

    Coverage coverage_;
    double reach_ = 0;  // how far from its centre it can change the picture, in pixels
};

}  // namespace nebula
