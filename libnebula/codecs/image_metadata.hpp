// What a browser reads in an image file besides its pixels. Give these only an image that decodes.
#pragma once

#include <string>
#include <string_view>

namespace nebula {

struct ImageMetadata {
    bool is_animated = false;
    bool is_turned = false;  // by its EXIF orientation
    // Otherwise decoders differ in their last bit, as they do for JPEG and for 16-bit PNG.
    bool decodes_exactly = true;
    // A profile or a gamma that a 2D canvas applies. An upload straight to WebGL ignores it.
    bool is_colour_managed = false;
    std::string png_colour_chunks;  // that say so, whole

    bool operator==(const ImageMetadata&) const = default;
};

ImageMetadata read_metadata(std::string_view bytes);

// The same JPEG, without comments, thumbnails and editors' notes.
std::string strip_jpeg(std::string_view bytes);

}  // namespace nebula
