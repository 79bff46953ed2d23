// A sprite on the screen, set up as Chromium's software GPU sets it up: clipped, snapped to 1/16 of a pixel,
// two triangles, and its own rule for the mipmap. Other GPUs differ from it by a level or so.
#pragma once

#include "libnebula/render/camera.hpp"
#include "libnebula/render/draw_list.hpp"

namespace nebula {

// a * x + b * y + c, with x and y measured from the quad's centre.
struct Ramp {
    float a, b, c;
};

// The pixels from `first` up to, but not including, `end`.
struct Run {
    int first, end;
};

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
    std::array<const TextureLevel*, 2> levels{};  // the second is null unless two are blended
    float level_mix = 0;
    std::array<float, 3> encoded_tint{};  // each part to the power kEncodeExponent, unless it is plain

private:
    struct Corner {
        double x, y;
    };

    // Bottom left, bottom right, top right and top left of the image.
    using Corners = std::array<Corner, 4>;

    void set_outline(const Corners& corners, Size picture);
    bool map_texture(const Corners& corners);
    void choose_levels();

    std::array<Corner, 8> outline_{};
    std::size_t outline_size_ = 0;
    double reach_ = 0;  // in pixels
};

}  // namespace nebula
