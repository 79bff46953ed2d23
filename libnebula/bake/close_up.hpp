// A view that cuts nothing off is often set by a few stray sparks, and shows the effect itself as a speck.
#pragma once

#include <optional>
#include <span>

#include "nebula/camera.hpp"
#include "nebula/image.hpp"

namespace nebula {

// A narrower view that holds nearly all of each side's light, and of the difference between them. The frames
// were drawn on black through `wide`. Returns nothing when it would be little closer.
std::optional<Camera> find_close_up(const Camera& wide, std::span<const Image> before,
                                    std::span<const Image> after);

// The same for one picture, of whose light it leaves out less.
std::optional<Camera> find_close_up(const Camera& wide, const Image& picture);

}  // namespace nebula
