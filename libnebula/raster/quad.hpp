// A sprite on the screen, as two triangles.
#pragma once

#include "libnebula/draw/draw_list.hpp"
#include "libnebula/draw/view.hpp"
#include "libnebula/raster/coverage.hpp"

namespace nebula {

class Quad {
public:
    // `side` is in pixels.
    Quad(const Sprite& from, const View::Point& centre, double side, const Blend& blended_by, Size picture);

    // Nothing outside these can change.
    Run rows(int height) const;
    Run columns(int row, int width) const;

    const Sprite* sprite;
    Blend blend;
    float depth;
    double centre_x, centre_y;
    // Texture coordinates in the first triangle. In the second, `diagonal` is positive and adds its bends.
    Ramp u{}, v{}, diagonal{};
    float bend_u = 0, bend_v = 0;
    Mipmaps mipmaps;
    std::array<float, 3>
        encoded_tint{};  // each part to the power kEncodeExponent, unless it is plain or a point

private:
    // Bottom left, bottom right, top right and top left of the image.
    using Corners = std::array<Corner, 4>;

    void set_up_sprite(double side, Size picture);
    void set_up_point(double side, Size picture);
    bool map_texture(const Corners& corners);

    Coverage coverage_;
    double reach_ = 0;  // in pixels
};

}  // namespace nebula
