// The parts of TexturePacker's JSON hash form, for sheets and for the pages of an atlas.
#pragma once

#include <string>

#include "libnebula/core/json.hpp"
#include "nebula/bake.hpp"

namespace nebula {

// What an engine needs to play a flipbook.
struct FlipbookFacts {
    Size size;
    Camera camera;
    double start;
    double fps;
    bool loops;    // with no seam
    bool repeats;  // seam or not
    AlphaKind alpha;
    bool is_additive;
};

// Where the effect's origin appears in a frame, in pixels from the top left, and the scale there.
struct Pivot {
    double x, y;
    double pixels_per_unit;
};

Pivot pivot_of(const FlipbookFacts& facts);

// 2 for fire@2x.png, and 1 for a name that does not say.
double scale_in_name(std::string_view name);

std::string frame_name(std::string_view flipbook, std::size_t index);

// `place` is in the sheet. `left` and `top` are what was trimmed from the frame on those sides.
Json describe_frame(Region place, std::uint32_t left, std::uint32_t top, const FlipbookFacts& facts);
Json describe_image(std::string_view app, const std::string& name, Size size, AlphaKind alpha, double scale);
Json describe_flipbook(const FlipbookFacts& facts);

}  // namespace nebula
