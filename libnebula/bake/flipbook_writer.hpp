#pragma once

#include <memory>
#include <optional>

#include "libnebula/bake/flipbook.hpp"
#include "libnebula/bake/sheet.hpp"
#include "libnebula/bake/sheet_image.hpp"
#include "libnebula/codecs/animation.hpp"

namespace nebula {

// Hands each frame of a flipbook to each output that takes pictures.
class FlipbookWriter {
public:
    // Throws for a sheet that is too large, before any stream begins. `outputs` and `options` must outlive
    // it.
    FlipbookWriter(const FlipbookOutputs& outputs, const FlipbookOptions& options, const FlipbookFacts& facts,
                   std::size_t frames);

    // A FrameHandler.
    InOrder take(std::size_t index, Image frame);
    void finish();

    std::optional<Size> sheet_size() const;

private:
    void begin_animation(Size size);

    const FlipbookOutputs& outputs_;
    const FlipbookOptions& options_;
    FlipbookFacts facts_;
    std::size_t frames_;
    AlphaKind raw_alpha_;
    AlphaKind animation_alpha_ = AlphaKind::opaque;
    std::optional<Grid> grid_;
    std::unique_ptr<SheetImage> sheet_;
    std::unique_ptr<Animation> animation_;
};

}  // namespace nebula
