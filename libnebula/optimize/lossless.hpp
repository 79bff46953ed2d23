// The smallest file that a browser cannot tell from the one that it is given.
#pragma once

#include "nebula/optimize.hpp"

namespace nebula::optimizing {

struct Encoded {
    Asset asset;
    std::string note;  // as in a TextureChange
};

// Why an image that decodes must not be encoded again: it holds more than our pixels do. Otherwise empty.
std::string why_left_alone(const Asset& image);

// The image must decode.
Encoded shrink_losslessly(const Asset& image, const ImageFormats& formats, const Limits& limits);

// The smaller of the allowed formats. It spares itself what is unlikely to come under `size_to_beat`, and
// returns nothing unless that is beaten. `png_chunks` go into a PNG.
std::optional<Asset> encode_exactly(const Image& image, const ImageFormats& formats, std::size_t size_to_beat,
                                    std::string_view png_chunks = {});

// Whether both decode to the same pixels, in the same colours.
bool are_same_image(const Asset& one, const Asset& other, const Limits& limits);

}  // namespace nebula::optimizing
