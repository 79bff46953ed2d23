#pragma once

#include "nebula/camera.hpp"
#include "nebula/image.hpp"

namespace nebula {

// A camera that sees what each of two sees, and 3% more. Both are aimed at the middle of what they frame. It
// has the direction and the projection of the one with the wider view.
Camera camera_for_both(const Camera& one, const Camera& other, Size size);

}  // namespace nebula
