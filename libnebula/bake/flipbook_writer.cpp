#include "libnebula/bake/flipbook_writer.hpp"

#include <utility>

namespace nebula {

FlipbookWriter::FlipbookWriter(const FlipbookOutputs& outputs, const FlipbookOptions& options,
                               const Canvas& canvas, const Timing& timing)
    : outputs_(outputs),
      options_(options),
      timing_(timing),
      sheet_alpha_(canvas.background ? AlphaKind::opaque : options.picture.alpha),
      raw_alpha_(options.picture.is_transparent ? options.picture.alpha : AlphaKind::opaque) {
    if (outputs.sheet) {
        grid_ =
            lay_out_sheet(timing.timeline.steps.size(), canvas.size, options.sheet, options.system.limits);
        sheet_.emplace(grid_->sheet.width, grid_->sheet.height, !canvas.background);
    }
    if (outputs.animation) begin_animation(canvas.size);
    if (outputs.raw_frames) outputs.raw_frames({});
}

void FlipbookWriter::begin_animation(Size size) {
    // A copy of a sink that has state of its own would not share it.
    const ByteSink write = std::cref(outputs_.animation);
    write({});
    switch (options_.animation_format) {
        case AnimationFormat::webp:
            animation_ = webp_animation(size, write);
            if (options_.picture.is_transparent) animation_alpha_ = AlphaKind::straight;
            break;
        case AnimationFormat::gif:
            animation_ = gif_animation(size, write);
            break;
    }
}

InOrder FlipbookWriter::take(std::size_t index, Image frame) {
    if (sheet_) sheet_->place(with_alpha(frame, sheet_alpha_), grid_->left_of(index), grid_->top_of(index));
    Image shown = animation_ ? with_alpha(frame, animation_alpha_) : Image();
    Image raw = outputs_.raw_frames ? with_alpha(std::move(frame), raw_alpha_) : Image();
    return [this, time = static_cast<double>(index), shown = std::move(shown), raw = std::move(raw)] {
        if (animation_) animation_->add(shown, time / timing_.fps, (time + 1) / timing_.fps);
        if (outputs_.raw_frames)
            outputs_.raw_frames({reinterpret_cast<const char*>(raw.pixels.data()), raw.pixels.size()});
    };
}

void FlipbookWriter::finish(const Camera& camera, bool is_additive) {
    if (animation_) animation_->finish();
    if (!sheet_) return;
    outputs_.sheet(std::move(*sheet_).encode());
    if (!outputs_.sheet_description) return;
    outputs_.sheet_description(
        describe_sheet({options_.sheet.image_name, *grid_, timing_, camera, sheet_alpha_, is_additive}));
}

std::optional<Size> FlipbookWriter::sheet_size() const {
    if (!grid_) return std::nullopt;
    return grid_->sheet;
}

}  // namespace nebula
