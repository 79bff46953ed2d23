#pragma once

#include <cstdlib>
#include <memory>
#include <string>

#include "nebula/image.hpp"

namespace nebula {

// A picture that is put together from frames and then encoded in place, so that it is held only once.
class PngWriter {
public:
    // It starts clear, or black when it has no alpha.
    PngWriter(std::uint32_t width, std::uint32_t height, bool has_alpha);

    // Threads may place frames that do not overlap at the same time.
    void place(const Image& frame, std::uint32_t left, std::uint32_t top);
    std::string encode() &&;

private:
    std::uint32_t width_;
    std::uint32_t height_;
    std::size_t channels_;
    std::size_t stride_;  // a row starts with the byte that names its filter
    // From calloc, so that a sheet's pages are first touched by the threads that place its frames.
    std::unique_ptr<std::uint8_t[], decltype(&std::free)> rows_;
};

// WebAssembly's optimised code takes over only at a function's next call, and a picture is compressed in one.
// Calling this well before a large picture is encoded gives the engine time to optimise. Natively it does
// nothing.
void warm_up_png_encoding();

std::string encode_png(const Image& image, bool has_alpha);

}  // namespace nebula
