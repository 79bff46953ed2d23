// Checks that an image file is whole, before any decoder sees it. stb_image ignores checksums and accepts
// files that are cut off. Safe on untrusted bytes.
#pragma once

#include <cstdint>
#include <string_view>

#include "nebula/image.hpp"

namespace nebula {

// Each throws when the file is damaged, and otherwise gives the size that its header declares.
Size check_png_structure(std::string_view bytes);
Size check_jpeg_structure(std::string_view bytes);

[[noreturn]] void fail_damaged_image(std::string_view format, std::string_view cause);

}  // namespace nebula
