// What snapshots and flipbooks share.
#pragma once

#include "libnebula/bake/frames.hpp"
#include "nebula/bake.hpp"

namespace nebula {

// Throws, with pointers within the effect, for what cannot be drawn.
Subject subject_of(const Effect& effect, const SystemOptions& system);

// Throws for a size past the texture limit.
Canvas canvas_for(const PictureOptions& picture, Size usual_size, bool is_transparent, const Limits& limits);

bool fits_light(const PictureOptions& picture);
// With an automatic camera. Returns nothing when nothing is visible.
std::optional<Framed> frame_picture(Playback& playback, const PictureOptions& picture, Size size);
Framed framed_as_given(const Scene& scene, const PictureOptions& picture, Size size);

Diagnostic nothing_visible(bool is_framed);
Diagnostic cut_off(std::size_t clipped_frames, std::size_t frames);

}  // namespace nebula
