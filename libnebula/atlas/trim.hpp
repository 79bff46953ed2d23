#pragma once

#include "libnebula/core/sha256.hpp"
#include "nebula/image.hpp"

namespace nebula::atlas {

struct Trimmed {
    Image image;
    std::uint32_t left = 0, top = 0;
    Hash hash{};  // of its size and pixels
};

// Cuts off the rows and columns that are all zeros, so a clear pixel that has a colour for filtering stays.
// One pixel is left of an empty frame.
Trimmed trim(const Image& frame);

}  // namespace nebula::atlas
