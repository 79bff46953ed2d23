#include "libnebula/effect/values.hpp"

#include <cmath>

namespace nebula {

std::int32_t to_int32(double number) {
    if (!std::isfinite(number)) return 0;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(std::fmod(number, 0x1p32)));
}

Rgb rgb_of(std::int32_t packed) {
    return {(packed >> 16 & 255) / 255.0, (packed >> 8 & 255) / 255.0, (packed & 255) / 255.0};
}

}  // namespace nebula
