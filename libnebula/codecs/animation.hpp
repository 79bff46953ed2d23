// Encoders that take one frame at a time, and keep none but the last.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "nebula/image.hpp"
#include "nebula/output.hpp"

namespace nebula {

class Animation {
public:
    virtual ~Animation() = default;

    // `frame` has straight alpha, and shows from `start` until `end`, in seconds.
    virtual void add(const Image& frame, double start, double end) = 0;
    virtual void finish() = 0;
};

std::unique_ptr<Animation> webp_animation(Size size, ByteSink write);

// GIF has no soft edges, so alpha is ignored.
std::unique_ptr<Animation> gif_animation(Size size, ByteSink write);

}  // namespace nebula
