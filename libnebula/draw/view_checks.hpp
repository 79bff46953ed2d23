#pragma once

#include <cstdint>
#include <optional>

#include "nebula/camera.hpp"
#include "nebula/image.hpp"

namespace nebula {

inline constexpr double kLongestSide = 65535;

// Throws usage for what could draw nothing, or is out of range. A size that is left open is fine.
void check_view(const Camera& camera, std::optional<Size> size, std::uint32_t supersample);
void check_background(const std::optional<Rgb>& background);

}  // namespace nebula
