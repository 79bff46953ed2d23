// Still images. Both kinds keep the colour of clear texels, which filtering blends into their neighbours.
#pragma once

#include <string>

#include "nebula/image.hpp"

namespace nebula {

inline constexpr std::uint32_t kLongestWebpSide = 16383;

std::string encode_lossless_webp(const Image& image);
// For sheets, on which the usual effort takes many times as long as drawing them.
std::string encode_lossless_webp_quickly(const Image& image);

// `quality` runs from 0 to 100, and is that of alpha too.
std::string encode_lossy_webp(const Image& image, int quality);

}  // namespace nebula
