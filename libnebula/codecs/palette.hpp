// Reduces a picture to 256 colours by median cut. giflib's own quantizer is missing from its newer releases,
// and keeps only 5 bits of each channel, which bands dark smoke.
#pragma once

#include <array>

#include "nebula/image.hpp"

namespace nebula {

struct IndexedImage {
    std::array<std::array<std::uint8_t, 3>, 256> colours{};
    std::vector<std::uint8_t> indices;
};

IndexedImage reduce_colours(const Image& image);

}  // namespace nebula
