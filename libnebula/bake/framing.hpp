// Points a camera at an effect.
#pragma once

#include "libnebula/bake/timeline.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

// The closest camera that cuts off nothing visible in any frame, with the projection of `asked`. Its numbers
// are rounded, so that it can be printed and used again. Returns nothing when nothing is visible.
std::optional<Camera> frame_effect(Playback& playback, const Camera& asked, Size size);

}  // namespace nebula
