#include "libnebula/bake/flipbook_writer.hpp"

#include <utility>

#include "libnebula/bake/alpha.hpp"
#include "libnebula/codecs/png_writer.hpp"

namespace nebula {

FlipbookWriter::FlipbookWriter(const FlipbookOutputs& outputs, const FlipbookOptions& options,
                               const FlipbookFacts& facts, std::size_t frames)
    : outputs_(outputs),
      options_(options),
      facts_(facts),
      frames_(frames),
      raw_alpha_(options.picture.is_transparent ? options.picture.alpha : AlphaKind::opaque) {
    if (outputs.sheet) {
        grid_ = lay_out_sheet(frames, facts.size, options.sheet, options.system.limits);
        sheet_ = new_sheet_image(options.sheet.format, grid_->sheet, facts.alpha != AlphaKind::opaque);
    }
    if (outputs.animation) begin_animation(facts.size);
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
    if (sheet_) sheet_->place(with_alpha(frame, facts_.alpha), grid_->left_of(index), grid_->top_of(index));
    Image shown = animation_ ? with_alpha(frame, animation_alpha_) : Image();
    Image raw =
        outputs_.raw_frames || outputs_.numbered_frames ? with_alpha(std::move(frame), raw_alpha_) : Image();
    std::string png = outputs_.numbered_frames ? encode_png(raw, raw_alpha_ != AlphaKind::opaque) : "";
    return [this, index, shown = std::move(shown), raw = std::move(raw), png = std::move(png)] {
        const auto time = static_cast<double>(index);
        if (animation_) animation_->add(shown, time / facts_.fps, (time + 1) / facts_.fps);
        if (outputs_.raw_frames)
            outputs_.raw_frames({reinterpret_cast<const char*>(raw.pixels.data()), raw.pixels.size()});
        if (outputs_.numbered_frames) outputs_.numbered_frames(index, png);
    };
}

void FlipbookWriter::finish() {
    if (animation_) animation_->finish();
    if (!sheet_) return;
    outputs_.sheet(sheet_->encode());
    if (!outputs_.sheet_description) return;
    outputs_.sheet_description(describe_sheet(options_.sheet.image_name, *grid_, frames_, facts_));
}

std::optional<Size> FlipbookWriter::sheet_size() const {
    if (!grid_) return std::nullopt;
    return grid_->sheet;
}

}  // namespace nebula
