// What an image says of itself before its pixels. It names no decoder, so that the player links none.
#pragma once

#include <cstdint>
#include <string_view>

#include "libnebula/codecs/image_structure.hpp"
#include "nebula/image.hpp"

namespace nebula {

enum class ImageCoding : std::uint8_t { png, jpeg, webp, gif, bmp };

struct ImageHeader {
    ImageCoding format{};
    Size stored{};  // before it is turned
    unsigned orientation = kUpright;

    bool is_on_its_side() const { return orientation > 4; }
    Size shown() const { return is_on_its_side() ? Size{stored.height, stored.width} : stored; }
};

bool can_decode_image(std::string_view bytes);

// Throws for another format, for an image of no size, and for a PNG or a JPEG that is cut off. Safe on
// untrusted bytes.
ImageHeader read_image_header(std::string_view bytes);

inline Size measure_image(std::string_view bytes) {
    return read_image_header(bytes).shown();
}

}  // namespace nebula
