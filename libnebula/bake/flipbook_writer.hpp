#pragma once

#include <memory>
#include <optional>

#include "libnebula/bake/frames.hpp"
#include "libnebula/bake/sheet.hpp"
#include "libnebula/codecs/animation.hpp"
#include "libnebula/codecs/png_writer.hpp"

namespace nebula {

// Hands each frame of a flipbook to the sheet, the animation and the raw stream.
class FlipbookWriter {
public:
    // Throws for a sheet that is too large, before any stream begins. The arguments must outlive it.
    FlipbookWriter(const FlipbookOutputs& outputs, const FlipbookOptions& options, const Canvas& canvas,
                   const Timing& timing);

    // A FrameHandler.
    InOrder take(std::size_t index, Image frame);
    void finish(const Camera& camera, bool is_additive);

    std::optional<Size> sheet_size() const;

private:
    void begin_animation(Size size);

    const FlipbookOutputs& outputs_;
    const FlipbookOptions& options_;
    const Timing& timing_;
    AlphaKind sheet_alpha_;
    AlphaKind raw_alpha_;
    AlphaKind animation_alpha_ = AlphaKind::opaque;
    std::optional<Grid> grid_;
    std::optional<PngWriter> sheet_;
    std::unique_ptr<Animation> animation_;
};

}  // namespace nebula
