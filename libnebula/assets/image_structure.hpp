// Checks that an image file is whole, before any decoder sees it. stb_image ignores checksums and accepts
// files that are cut off. Safe on untrusted bytes.
#pragma once

#include <cstdint>
#include <string_view>

namespace nebula {

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

// Each throws when the file is damaged, and otherwise gives the size that its header declares.
ImageSize check_png_structure(std::string_view bytes);
ImageSize check_jpeg_structure(std::string_view bytes);

[[noreturn]] void fail_damaged_image(std::string_view format, std::string_view cause);

}  // namespace nebula
