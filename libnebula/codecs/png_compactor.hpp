// Writes a small PNG with exactly the pixels that it is given.
#pragma once

#include <vector>

#include "libnebula/codecs/png_file.hpp"

namespace nebula {

// It chooses the channels and the filters by quick trials, and leaves the slow compression for encode().
class PngCompactor {
public:
    // `chunks` are whole ones, to go before the pixels.
    PngCompactor(const Image& image, std::string_view chunks);

    // That of the best trial. The file is up to about a fifth smaller.
    std::size_t quick_size() const { return quick_size_; }
    std::string encode() const;

private:
    PngHeader header_{};
    std::vector<std::uint8_t> rows_;
    std::size_t quick_size_ = SIZE_MAX;
};

}  // namespace nebula
