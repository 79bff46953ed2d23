#pragma once

#include <string_view>

#include "libnebula/codecs/image_header.hpp"
#include "nebula/document.hpp"
#include "nebula/image.hpp"
#include "nebula/limits.hpp"

namespace nebula {

// The pixels that a browser uploads to WebGL: turned as EXIF says, and the first frame of an animation.
// Throws when the image is damaged, past the texture limit or of another format. Safe on untrusted bytes:
// memory is bounded by the size that the header declares.
Image decode_image(std::string_view bytes, const Limits& limits);

// Throws when the images among `assets` would decode to more pixels than the limit. It reads only headers.
void check_texture_pixels(const AssetUses& assets, const Limits& limits);

}  // namespace nebula
