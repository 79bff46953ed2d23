// A picture that is put together from frames.
#pragma once

#include <memory>
#include <string>

#include "nebula/bake.hpp"

namespace nebula {

class SheetImage {
public:
    virtual ~SheetImage() = default;

    // Threads may place frames that do not overlap at the same time.
    virtual void place(const Image& frame, std::uint32_t left, std::uint32_t top) = 0;
    // It may be called once.
    virtual std::string encode() = 0;
};

// It starts clear, or black when it has no alpha.
std::unique_ptr<SheetImage> new_sheet_image(ImageFormat format, Size size, bool has_alpha);

}  // namespace nebula
