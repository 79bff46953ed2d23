#include <fmt/core.h>

#include <utility>

#include "libnebula/bake/flipbook_writer.hpp"
#include "libnebula/bake/framing.hpp"
#include "libnebula/bake/option_checks.hpp"
#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/bake/soundtrack.hpp"
#include "libnebula/codecs/wav_writer.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/option_names.hpp"
#include "libnebula/document/document_state.hpp"

namespace nebula {
namespace {

constexpr Size kFlipbookSize{256, 256};

// One flipbook, from the moment its size and span are known.
class Flipbook {
public:
    Flipbook(const Effect& effect, const FlipbookOutputs& outputs, const FlipbookOptions& options,
             Diagnostics& found)
        : assets_(state_of(effect.document()).assets()),
          outputs_(outputs),
          options_(options),
          found_(found),
          subject_(subject_of(effect, options.system)),
          canvas_(canvas_for(options.picture, kFlipbookSize, options.picture.is_transparent || outputs.sheet,
                             options.system.limits)),
          timing_(choose_timing(subject_, timing_request(), found)),
          playback_(subject_, timing_.timeline) {}

    Baked bake() {
        // A damaged sound is found before the time goes on frames.
        const std::optional<Soundtrack> soundtrack = load_soundtrack();
        Baked baked{.size = canvas_.size,
                    .frames = frames(),
                    .span = Baked::Span{timing_.start, timing_.fps, timing_.loops}};
        if (outputs_.sheet || outputs_.animation || outputs_.raw_frames) {
            write_pictures(baked);
        } else {
            baked.camera = camera_for_sound();
        }
        if (soundtrack) {
            baked.sound = soundtrack->write(subject_, timing_, options_.span.loop,
                                            Listener(baked.camera, canvas_.size), outputs_.wav, found_);
        }
        return baked;
    }

private:
    std::size_t frames() const { return timing_.timeline.steps.size(); }
    bool is_framed() const { return options_.picture.framing != Framing::as_given; }

    TimingRequest timing_request() const {
        const SpanOptions& span = options_.span;
        return {.start = span.start,
                .frames = span.frames,
                .fps = span.fps,
                .duration = span.duration,
                .loop = span.loop,
                .prefers_few_frames = outputs_.sheet != nullptr};
    }

    std::optional<Soundtrack> load_soundtrack() const {
        if (!outputs_.wav) return std::nullopt;
        if (timing_.seconds() > kLongestWavSeconds) {
            fail(codes::kUsage, fmt::format("{} writes at most {} seconds",
                                            option_name("FlipbookOutputs::wav"), kLongestWavSeconds));
        }
        return Soundtrack(subject_.effect, assets_, options_.system.limits);
    }

    // Returns nothing when there is nothing to frame.
    std::optional<Camera> choose_camera() {
        const Camera& asked = options_.picture.camera;
        if (!is_framed()) return subject_.scene.lens(asked, canvas_.size);
        return frame_effect(playback_, asked, canvas_.size);
    }

    // The one that frames would have. An effect that shows nothing is heard from the default place.
    Camera camera_for_sound() {
        if (const std::optional<Camera> chosen = choose_camera()) return *chosen;
        Camera camera = options_.picture.camera;
        camera.ortho_height.reset();
        return subject_.scene.lens(camera, canvas_.size);
    }

    void report_progress(std::size_t done) const {
        if (options_.progress) options_.progress(done, frames());
    }

    void write_pictures(Baked& baked) {
        FlipbookWriter writer(outputs_, options_, canvas_, timing_);
        report_progress(0);
        const std::optional<Camera> camera = choose_camera();
        if (!camera) throw Error(nothing_visible(true));
        const DrawnFrames drawn =
            draw_frames(playback_, *camera, canvas_, [&](std::size_t index, Image frame) -> InOrder {
                return [this, index, write = writer.take(index, std::move(frame))] {
                    write();
                    report_progress(index + 1);
                };
            });
        if (drawn.blank == frames()) throw Error(nothing_visible(is_framed()));
        append(found_, drawn.warnings);
        warn_of_clipping(drawn.clipped);
        if (drawn.sparse == frames()) warn_of_tiny_sprites();
        writer.finish(*camera, subject_.scene.is_additive());
        baked.camera = *camera;
        baked.sheet_size = writer.sheet_size();
    }

    // Framing has already checked its work on the pixels, but can do nothing about sprites of a fixed size.
    void warn_of_clipping(std::size_t clipped_frames) {
        if (clipped_frames == 0 || (is_framed() && !subject_.scene.has_fixed_sizes())) return;
        found_.push_back(cut_off(clipped_frames, frames()));
        if (is_framed()) {
            found_.back().fix = "sprites with sizeAttenuation off keep their size at any distance: widen " +
                                option_name("fov");
        }
    }

    void warn_of_tiny_sprites() {
        found_.push_back(
            diagnose(codes::kNothingVisible,
                     "almost nothing shows: the sprites are tiny beside the space that they cross",
                     fmt::format("place a closer {}, or use a larger {} with {}", option_name("camera"),
                                 option_name("size"), option_name("supersample"))));
        found_.back().severity = Severity::warning;
    }

    const AssetUses& assets_;
    const FlipbookOutputs& outputs_;
    const FlipbookOptions& options_;
    Diagnostics& found_;
    Subject subject_;
    Canvas canvas_;
    Timing timing_;
    Playback playback_;
};

}  // namespace

Baked bake_flipbook(const Effect& effect, const FlipbookOutputs& outputs, const FlipbookOptions& options) {
    check_flipbook(outputs, options);
    Baked baked;
    baked.warnings = collect_warnings(
        effect, [&](Diagnostics& found) { baked = Flipbook(effect, outputs, options, found).bake(); });
    return baked;
}

Sheet bake_sheet(const Effect& effect, const FlipbookOptions& options) {
    Sheet sheet;
    const FlipbookOutputs outputs{
        .sheet = [&](std::string_view png) { sheet.png = png; },
        .sheet_description = [&](std::string_view json) { sheet.description = json; }};
    sheet.baked = bake_flipbook(effect, outputs, options);
    return sheet;
}

}  // namespace nebula
