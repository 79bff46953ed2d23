// Checks that an image file is whole, before any decoder sees it. stb_image ignores checksums and accepts
// files that are cut off. Safe on untrusted bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "nebula/image.hpp"

namespace nebula {

// Each throws when the file is damaged, and otherwise gives the size that its header declares.
Size check_png_structure(std::string_view bytes);
Size check_jpeg_structure(std::string_view bytes);

struct PngChunk {
    std::string_view type;
    std::string_view data;
};

struct JpegSegment {
    unsigned code;
    std::string_view data;  // after its marker and its length, which take four bytes
};

// Each goes up to the end of the image, and throws when the file is damaged.
void for_each_png_chunk(std::string_view bytes, const std::function<void(const PngChunk&)>& visit);
void for_each_jpeg_segment(std::string_view bytes, const std::function<void(const JpegSegment&)>& visit);

[[noreturn]] void fail_damaged_image(std::string_view format, std::string_view cause);

}  // namespace nebula
