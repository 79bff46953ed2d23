// Points a camera at an effect.
#pragma once

#include "libnebula/bake/timeline.hpp"
#include "libnebula/draw/view.hpp"

namespace nebula {

inline constexpr Vec3 kFront{0, 0, 1}, kSide{1, 0, 0}, kRaised{0, 0.8, 0.6}, kTop{0, 1, 0};

// To about a ten-thousandth of `scale`, in decimal, so that a camera can be printed and used again.
double rounded(double value, double scale);
Vec3 rounded(Vec3 point, double scale);

// The closest camera that cuts off nothing visible in any frame, with the projection of `asked`. Its numbers
// are rounded, so that it can be printed and used again. Returns nothing when nothing is visible.
std::optional<Camera> frame_effect(Playback& playback, const Camera& asked, Size size,
                                   std::optional<Vec3> towards_eye = std::nullopt);

// The same for frames that are at hand, with no check on their pixels.
std::optional<Camera> enclose(std::span<const DrawItems> frames, const Camera& lens, Size size,
                              Vec3 towards_eye);

}  // namespace nebula
