// The chunks of a PNG file and the segments of a JPEG. Whether they make sense is for the decoders to say.
// Safe on untrusted bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace nebula {

struct PngChunk {
    std::string_view type;
    std::string_view data;
};

struct JpegSegment {
    unsigned code;
    std::string_view data;  // after its marker and its length, which take four bytes
};

// Each goes up to the end of the image, and throws when the file is cut off before that.
void for_each_png_chunk(std::string_view bytes, const std::function<void(const PngChunk&)>& visit);
void for_each_jpeg_segment(std::string_view bytes, const std::function<void(const JpegSegment&)>& visit);

// EXIF numbers the eight ways to turn and mirror an image from 1.
inline constexpr unsigned kUpright = 1;

// Each gives kUpright unless it finds another valid orientation.
unsigned orientation_in(std::string_view exif);
unsigned orientation_in(const JpegSegment& segment);

[[noreturn]] void fail_damaged_image(std::string_view format, std::string_view cause);

}  // namespace nebula
