#include "libnebula/bake/bake.hpp"

#include <fmt/core.h>

#include "libnebula/bake/frames.hpp"
#include "libnebula/bake/framing.hpp"
#include "libnebula/codecs/animation.hpp"
#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/text.hpp"

namespace nebula {
namespace {

constexpr Size kSnapshotSize{512, 512};
constexpr Size kFlipbookSize{256, 256};

Canvas canvas_for(const PictureOptions& picture, Size usual_size, bool is_transparent, const Limits& limits) {
    const Size size = picture.size.value_or(usual_size);
    check_limit(contracts::kTextureSizeLimit, limits, std::max(size.width, size.height),
                "a side of the frame");
    return {size, is_transparent ? picture.background : picture.background.value_or(Rgb{}),
            picture.supersample};
}

Diagnostic nothing_visible(bool is_framed) {
    return diagnose(codes::kNothingVisible, "no frame shows anything",
                    is_framed ? "check the time, and the particles' size, colour and alpha"
                              : fmt::format("check the time, or let {} find the effect",
                                            option_name("an automatic camera")));
}

Diagnostic clipped(std::size_t count, std::size_t total) {
    return diagnose(
        codes::kClipped,
        fmt::format("the camera cuts off part of the effect in {} of {}", count, counted(total, "frame")),
        fmt::format("move it back, or let {} frame the effect", option_name("an automatic camera")));
}

std::string to_png(Image frame, AlphaKind alpha) {
    PngWriter png(frame.width, frame.height, alpha != AlphaKind::opaque);
    png.place(alpha == AlphaKind::straight ? with_alpha(std::move(frame), alpha) : std::move(frame), 0, 0);
    return std::move(png).encode();
}

// The sheet, the animation and the raw stream of one flipbook.
class FlipbookWriter {
public:
    FlipbookWriter(const FlipbookOptions& options, const PictureOptions& picture, const Canvas& canvas,
                   const Timing& timing, const Limits& limits, OutputFiles& files)
        : timing_(timing),
          sheet_alpha_(canvas.background ? AlphaKind::opaque : picture.alpha),
          raw_alpha_(picture.is_transparent ? picture.alpha : AlphaKind::opaque) {
        if (options.sheet) {
            grid_ = lay_out_sheet(timing.timeline.steps.size(), canvas.size, options.grid, limits);
            sheet_.emplace(grid_->sheet.width, grid_->sheet.height, !canvas.background);
        }
        if (options.animation) {
            const bool is_gif = options.is_gif();
            animation_ =
                (is_gif ? gif_animation : webp_animation)(canvas.size, files.open(*options.animation));
            animation_alpha_ = picture.is_transparent && !is_gif ? AlphaKind::straight : AlphaKind::opaque;
        }
        if (options.raw) raw_ = files.open(*options.raw);
    }

    InOrder take(std::size_t index, Image frame) {
        if (sheet_)
            sheet_->place(with_alpha(frame, sheet_alpha_), grid_->left_of(index), grid_->top_of(index));
        Image shown = animation_ ? with_alpha(frame, animation_alpha_) : Image();
        Image raw = raw_ ? with_alpha(std::move(frame), raw_alpha_) : Image();
        return [this, time = static_cast<double>(index), shown = std::move(shown), raw = std::move(raw)] {
            if (animation_) animation_->add(shown, time / timing_.fps, (time + 1) / timing_.fps);
            if (raw_) raw_({reinterpret_cast<const char*>(raw.pixels.data()), raw.pixels.size()});
        };
    }

    void finish(const FlipbookOptions& options, const Camera& camera, bool is_additive, OutputFiles& files) {
        if (animation_) animation_->finish();
        if (!sheet_) return;
        files.add(*options.sheet, std::move(*sheet_).encode());
        if (is_stream(*options.sheet)) return;
        files.add(description_path(*options.sheet),
                  describe_sheet({*options.sheet, *grid_, timing_, camera, sheet_alpha_, is_additive}));
    }

    std::optional<Size> sheet_size() const { return grid_ ? std::optional(grid_->sheet) : std::nullopt; }

private:
    const Timing& timing_;
    AlphaKind sheet_alpha_;
    AlphaKind raw_alpha_;
    AlphaKind animation_alpha_ = AlphaKind::opaque;
    std::optional<Grid> grid_;
    std::optional<PngWriter> sheet_;
    std::unique_ptr<Animation> animation_;
    ByteSink raw_;
};

Baked draw_flipbook(const Subject& subject, const FlipbookOptions& options, const PictureOptions& picture,
                    const Canvas& canvas, const Timing& timing, OutputFiles& files, Diagnostics& found) {
    const std::size_t frames = timing.timeline.steps.size();
    FlipbookWriter writer(options, picture, canvas, timing, subject.system.limits, files);

    picture.progress(0, frames);
    const bool is_framed = picture.frames_itself.value_or(true);
    const std::optional<Camera> camera =
        is_framed ? frame_effect(subject, timing.timeline, picture.camera, canvas.size)
                  : subject.scene.lens(picture.camera, canvas.size);
    if (!camera) throw Error(nothing_visible(true));
    const DrawnFrames drawn = draw_frames(
        subject, timing.timeline, *camera, canvas, [&](std::size_t index, Image frame) -> InOrder {
            return [&, index, write = writer.take(index, std::move(frame))] {
                write();
                picture.progress(index + 1, frames);
            };
        });
    if (drawn.blank == frames) throw Error(nothing_visible(is_framed));
    append(found, drawn.warnings);
    // Framing has already checked its work on the pixels, but can do nothing about sprites of a fixed size.
    if (drawn.clipped > 0 && (!is_framed || subject.scene.has_fixed_sizes())) {
        found.push_back(clipped(drawn.clipped, frames));
        if (is_framed)
            found.back().fix = "sprites with sizeAttenuation off keep their size at any distance: widen " +
                               option_name("fov");
    }
    if (drawn.sparse == frames) {
        found.push_back(
            diagnose(codes::kNothingVisible,
                     "almost nothing shows: the sprites are tiny beside the space that they cross",
                     fmt::format("place a closer {}, or use a larger {} with {}", option_name("camera"),
                                 option_name("size"), option_name("supersample"))));
        found.back().severity = Severity::warning;
    }
    writer.finish(options, *camera, subject.scene.is_additive(), files);
    return {*camera, canvas.size, frames, timing, writer.sheet_size()};
}

// The one that frames would have. An effect that shows nothing is heard from the default place.
Camera camera_for_sound(const Subject& subject, const Timeline& timeline, const PictureOptions& picture,
                        Size size) {
    Camera camera = picture.camera;
    if (picture.frames_itself.value_or(true)) {
        if (const auto framed = frame_effect(subject, timeline, camera, size)) return *framed;
        camera.ortho_height.reset();
    }
    return subject.scene.lens(camera, size);
}

}  // namespace

bool FlipbookOptions::is_gif() const {
    return animation && to_lower(animation->extension().string()) == ".gif";
}

std::vector<std::filesystem::path> FlipbookOptions::files() const {
    std::vector<std::filesystem::path> all;
    if (sheet) all.push_back(*sheet);
    if (sheet && !is_stream(*sheet)) all.push_back(description_path(*sheet));
    if (animation) all.push_back(*animation);
    if (raw) all.push_back(*raw);
    if (wav) all.push_back(*wav);
    return all;
}

std::string snapshot_name(std::uint64_t step) {
    return fmt::format("frame-{:05}.png", step);
}

Baked bake_snapshots(const Subject& subject, const std::vector<std::uint64_t>& steps,
                     const std::filesystem::path& folder, const PictureOptions& picture, OutputFiles& files,
                     Diagnostics& found) {
    const Timeline timeline{steps};
    const Canvas canvas = canvas_for(picture, kSnapshotSize, picture.is_transparent, subject.system.limits);
    const bool is_framed = picture.frames_itself.value_or(false);
    const Camera camera =
        (is_framed ? frame_effect(subject, timeline, picture.camera, canvas.size) : std::nullopt)
            .value_or(subject.scene.lens(picture.camera, canvas.size));
    const DrawnFrames drawn =
        draw_frames(subject, timeline, camera, canvas, [&](std::size_t index, Image frame) -> InOrder {
            return [&, index,
                    png = to_png(std::move(frame), canvas.background ? AlphaKind::opaque : picture.alpha)] {
                files.add_inside(folder, snapshot_name(steps[index]), png);
                picture.progress(index + 1, steps.size());
            };
        });
    // A snapshot may well be a close-up, or of a moment with nothing in it.
    if (drawn.blank == steps.size()) {
        found.push_back(nothing_visible(is_framed));
        found.back().severity = Severity::warning;
    } else if (drawn.clipped > 0 && !picture.frames_itself) {
        found.push_back(clipped(drawn.clipped, steps.size()));
        found.back().severity = Severity::info;
    }
    return {camera, canvas.size, steps.size()};
}

Baked bake_flipbook(const Subject& subject, const AssetUses& assets, const FlipbookOptions& options,
                    const PictureOptions& picture, OutputFiles& files, Diagnostics& found) {
    const Limits& limits = subject.system.limits;
    const Canvas canvas = canvas_for(picture, kFlipbookSize, picture.is_transparent || options.sheet, limits);
    TimingRequest request = options.timing;
    request.prefers_few_frames = options.sheet.has_value();
    const Timing timing = choose_timing(subject, request, found);
    if (!options.wav) return draw_flipbook(subject, options, picture, canvas, timing, files, found);

    if (timing.seconds() > kLongestWavSeconds)
        fail(codes::kUsage,
             fmt::format("{} writes at most {} seconds", option_name("a soundtrack"), kLongestWavSeconds));
    // A damaged sound is found before the time goes on frames.
    const Soundtrack soundtrack(subject.effect, assets, limits);
    Baked baked = options.has_pictures()
                      ? draw_flipbook(subject, options, picture, canvas, timing, files, found)
                      : Baked{camera_for_sound(subject, timing.timeline, picture, canvas.size), canvas.size,
                              timing.timeline.steps.size(), timing};
    baked.sound = soundtrack.write(subject, timing, request.loop, Listener(baked.camera, canvas.size),
                                   *options.wav, files, found);
    return baked;
}

}  // namespace nebula
