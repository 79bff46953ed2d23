// Frames a share of an effect's light, and lets the rest go.
#pragma once

#include "libnebula/bake/frames.hpp"
#include "nebula/bake.hpp"

namespace nebula {

// Takes the projection, the fit and the proportions from `picture`. Returns nothing when small test pictures
// show no light.
std::optional<Framed> frame_light(Playback& playback, const PictureOptions& picture, Size size,
                                  std::optional<Vec3> towards_eye);

}  // namespace nebula
