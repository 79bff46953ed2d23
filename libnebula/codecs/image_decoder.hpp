#pragma once

#include <string_view>

#include "libnebula/codecs/image_structure.hpp"
#include "nebula/image.hpp"
#include "nebula/limits.hpp"

namespace nebula {

bool can_decode_image(std::string_view bytes);

// The size that its header declares. It throws as decode_image() does, but decodes nothing.
Size measure_image(std::string_view bytes);

// Decodes PNG, JPEG or WebP. Throws when the image is damaged, past the texture limit or of another format.
// Safe on untrusted bytes: memory is bounded by the size that the header declares.
Image decode_image(std::string_view bytes, const Limits& limits);

}  // namespace nebula
