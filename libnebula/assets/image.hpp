#pragma once

#include <cstdint>
#include <vector>

namespace nebula {

// RGBA bytes with straight alpha, top row first.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> pixels;
};

}  // namespace nebula
