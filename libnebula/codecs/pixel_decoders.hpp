// One decoder for each format. Each fills `image`, which is clear and has the size that the header declares,
// and throws when it cannot. PNG, JPEG and WebP have the libraries that browsers use.
#pragma once

#include <string_view>

#include "nebula/image.hpp"

namespace nebula {

void decode_png(std::string_view bytes, Image& image);
void decode_jpeg(std::string_view bytes, Image& image);
void decode_gif(std::string_view bytes, Image& image);
void decode_bmp(std::string_view bytes, Image& image);

}  // namespace nebula
