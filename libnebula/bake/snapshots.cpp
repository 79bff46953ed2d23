#include <list>
#include <utility>

#include "libnebula/bake/alpha.hpp"
#include "libnebula/bake/frames.hpp"
#include "libnebula/bake/option_checks.hpp"
#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/codecs/png_writer.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

constexpr Size kSnapshotSize{512, 512};

std::string to_png(Image frame, AlphaKind alpha) {
    if (alpha == AlphaKind::straight) frame = with_alpha(std::move(frame), alpha);
    return encode_png(frame, alpha != AlphaKind::opaque);
}

Framed framed_for(Playback& playback, const PictureOptions& picture, Size size) {
    if (picture.framing == Framing::automatic) {
        if (const auto framed = frame_picture(playback, picture, size)) return *framed;
    }
    return framed_as_given(playback.subject.scene, picture, size);
}

// A snapshot may well be a close-up, or of a moment with nothing in it, so neither is an error.
void warn_of_view(const DrawnFrames& drawn, std::size_t frames, Framing framing, Diagnostics& found) {
    if (drawn.blank == frames) {
        found.push_back(nothing_visible(framing == Framing::automatic));
        found.back().severity = Severity::warning;
    } else if (drawn.clipped > 0 && framing == Framing::usual) {
        found.push_back(cut_off(drawn.clipped, frames));
        found.back().severity = Severity::info;
    }
}

Baked draw_snapshots(const Subject& subject, std::span<const std::uint64_t> steps, const SnapshotSink& write,
                     const SnapshotOptions& options, Diagnostics& found) {
    const PictureOptions& picture = options.picture;
    const Timeline timeline{{steps.begin(), steps.end()}};
    Playback playback(subject, timeline);
    const Canvas canvas = canvas_for(picture, kSnapshotSize, picture.is_transparent, subject.system.limits);
    const AlphaKind alpha = canvas.background ? AlphaKind::opaque : picture.alpha;
    const Framed framed = framed_for(playback, picture, canvas.size);
    const auto encode = [&](std::size_t index, Image frame) -> InOrder {
        return [&, index, png = to_png(std::move(frame), alpha)] {
            write(steps[index], png);
            if (options.progress) options.progress(index + 1, steps.size());
        };
    };
    const DrawnFrames drawn = draw_frames(playback, framed, canvas, encode, picture.hue);
    warn_of_view(drawn, steps.size(), picture.framing, found);
    return {.camera = framed.camera, .size = framed.size, .frames = steps.size(), .fade = framed.fade};
}

}  // namespace

Baked bake_snapshots(const Effect& effect, std::span<const std::uint64_t> steps, const SnapshotSink& write,
                     const SnapshotOptions& options) {
    if (!write) fail(codes::kUsage, "the snapshots have no sink");
    check_steps(steps);
    check_picture(options.picture);
    Baked baked;
    baked.warnings = collect_warnings(effect, [&](Diagnostics& found) {
        const Subject subject = subject_of(effect, options.system);
        baked = draw_snapshots(subject, steps, write, options, found);
    });
    return baked;
}

std::optional<Framed> frame_snapshots(std::span<const Take> takes, std::span<const std::uint64_t> steps) {
    if (takes.empty() || takes.front().options.picture.framing != Framing::automatic) return std::nullopt;
    const PictureOptions& picture = takes.front().options.picture;
    check_steps(steps);
    check_picture(picture);
    const Timeline timeline{{steps.begin(), steps.end()}};
    std::optional<Framed> framed;
    collect_warnings(takes.front().effect, [&](Diagnostics&) {
        std::list<Subject> subjects;
        std::list<Playback> playbacks;
        for (const Take& take : takes) {
            subjects.push_back(subject_of(take.effect, take.options.system));
            playbacks.emplace_back(subjects.back(), timeline);
            if (playbacks.size() > 1) playbacks.front().go_on_with(playbacks.back());
        }
        const Canvas canvas = canvas_for(picture, kSnapshotSize, true, subjects.front().system.limits);
        framed = frame_picture(playbacks.front(), picture, canvas.size);
    });
    return framed;
}

}  // namespace nebula
