// Draws the frames of a timeline, several at a time, holding only those in work.
#pragma once

#include "libnebula/bake/timeline.hpp"
#include "libnebula/raster/rasterizer.hpp"
#include "nebula/bake.hpp"

namespace nebula {

// The part of a frame's handling that must happen in frame order, on the calling thread.
using InOrder = std::function<void()>;

// Takes each frame as it is drawn, on any thread.
using FrameHandler = std::function<InOrder(std::size_t index, Image frame)>;

struct DrawnFrames {
    std::size_t clipped = 0;
    std::size_t blank = 0;
    std::size_t sparse = 0;  // under a thousandth of the pixels lit
    double lit_share = 0;    // of all their pixels
    Diagnostics warnings;
};

DrawnFrames draw_frames(Playback& playback, const Camera& camera, const Canvas& canvas,
                        const FrameHandler& handle);
// The size is that of `framed`, and `hue` is as in PictureOptions.
DrawnFrames draw_frames(Playback& playback, const Framed& framed, Canvas canvas, const FrameHandler& handle,
                        double hue = 0);

}  // namespace nebula
