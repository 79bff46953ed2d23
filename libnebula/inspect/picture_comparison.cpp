#include <algorithm>
#include <cmath>
#include <tuple>

#include "libnebula/bake/frames.hpp"
#include "libnebula/bake/framing.hpp"
#include "libnebula/bake/option_checks.hpp"
#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/bake/timing.hpp"
#include "libnebula/codecs/animation.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/inspect/frame_difference.hpp"
#include "libnebula/inspect/shared_camera.hpp"
#include "nebula/compare.hpp"

namespace nebula {
namespace {

// Frames at an even pace from the start. Neither side is wrapped into a loop, since a loop's births depend on
// the effect, and the two would then show different moments.
struct SharedSpan {
    explicit SharedSpan(double length) {
        constexpr double kFastestFps = 30, kMostSharedFrames = 120;
        fps = std::min(kFastestFps, kMostSharedFrames / length);
        frames = static_cast<std::size_t>(std::clamp(std::round(length * fps), 1.0, kMostSharedFrames));
    }

    double time_of(std::size_t frame) const { return static_cast<double>(frame) / fps; }

    double fps;
    std::size_t frames;
};

// One of the two effects. Its first fault goes into `faults`, and it then does nothing more.
class DrawnSide {
public:
    DrawnSide(const Playing& playing, Diagnostics& faults) : faults_(faults) {
        try {
            effect_.emplace(playing.document, EffectOptions{.target = playing.system.target});
        } catch (const Error& error) {
            faults_ = error.diagnostics();
        }
        attempt([&] { subject_.emplace(subject_of(*effect_, playing.system)); });
    }

    // Until it ends, or has settled and run a while.
    double seconds_to_show() {
        double seconds = 0;
        attempt([&] {
            try {
                Diagnostics seams;
                const Timing timing = choose_timing(*subject_, {}, seams);
                seconds = timing.start + timing.seconds();
            } catch (const Error& error) {
                // An effect with no particles is compared as the black that it shows.
                if (error.diagnostics().front().code != codes::kNothingVisible.name) throw;
            }
        });
        return seconds;
    }

    void play_over(const SharedSpan& span) {
        attempt([&] {
            for (std::size_t i = 0; i < span.frames; ++i) {
                const double step = std::round(span.time_of(i) / subject_->system.dt);
                timeline_.steps.push_back(static_cast<std::uint64_t>(step) + 1);
            }
            playback_.emplace(*subject_, timeline_);
        });
    }

    std::optional<Camera> frame(Size size) {
        std::optional<Camera> camera;
        attempt([&] { camera = frame_effect(*playback_, {}, size); });
        return camera;
    }

    // Empty after a fault.
    std::vector<Image> draw(const Camera& camera, Size size) {
        std::vector<Image> frames(timeline_.steps.size());
        attempt([&] {
            draw_frames(*playback_, subject_->scene.lens(camera, size), {size, Rgb{}, 2},
                        [&](std::size_t index, Image image) -> InOrder {
                            frames[index] = std::move(image);
                            return [] {};
                        });
        });
        if (!faults_.empty()) frames.clear();
        return frames;
    }

private:
    void attempt(const std::function<void()>& work) {
        if (!faults_.empty()) return;
        try {
            collect_warnings(*effect_, [&](Diagnostics&) { work(); });
        } catch (const Error& error) {
            faults_ = error.diagnostics();
        }
    }

    Diagnostics& faults_;
    std::optional<Effect> effect_;
    std::optional<Subject> subject_;
    Timeline timeline_;
    std::optional<Playback> playback_;
};

std::optional<Camera> frame_both(DrawnSide& before, DrawnSide& after, Size size) {
    const std::optional<Camera> old_camera = before.frame(size), new_camera = after.frame(size);
    if (old_camera && new_camera) return camera_for_both(*new_camera, *old_camera, size);
    return old_camera ? old_camera : new_camera;
}

std::string encode_frames(std::span<const Image> frames, const SharedSpan& span) {
    std::string file;
    const std::unique_ptr<Animation> animation = webp_animation(
        {frames.front().width, frames.front().height}, [&](std::string_view bytes) { file += bytes; });
    for (std::size_t i = 0; i < frames.size(); ++i)
        animation->add(frames[i], span.time_of(i), span.time_of(i + 1));
    animation->finish();
    return file;
}

std::optional<Preview> preview_from(const std::vector<Image>& frames, std::size_t still,
                                    const SharedSpan& span) {
    if (frames.empty()) return std::nullopt;
    return Preview{encode_frames(frames, span), encode_frames({&frames[still], 1}, span)};
}

// Fills in how the frames differ. Returns the one that differs most, or else the brightest.
std::size_t weigh_frames(const std::vector<Image>& before, const std::vector<Image>& after,
                         const SharedSpan& span, PictureComparison& result) {
    FrameDifference most;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const FrameDifference found = measure_difference(before[i], after[i]);
        result.changed_frames += found.changed_pixels > 0 ? 1 : 0;
        if (std::tie(found.total_levels, found.light) <= std::tie(most.total_levels, most.light)) continue;
        most = found;
        chosen = i;
    }
    if (most.changed_pixels == 0) return chosen;
    const double share = static_cast<double>(most.changed_pixels) / static_cast<double>(most.lit_pixels);
    result.worst = {span.time_of(chosen), share, most.most_levels, most.colour_before, most.colour_after, {}};
    return chosen;
}

}  // namespace

PictureComparison compare_pictures(const Playing& before, const Playing& after,
                                   const PictureComparisonOptions& options) {
    check_picture({.size = options.size, .camera = options.camera.value_or(Camera())});
    PictureComparison result;
    DrawnSide old_side(before, result.faults_before), new_side(after, result.faults_after);
    const double length = std::max(old_side.seconds_to_show(), new_side.seconds_to_show());
    if (length == 0) return result;
    const SharedSpan span(length);
    old_side.play_over(span);
    new_side.play_over(span);
    const std::optional<Camera> camera =
        options.camera ? options.camera : frame_both(old_side, new_side, options.size);
    if (!camera) return result;

    const std::vector<Image> old_frames = old_side.draw(*camera, options.size),
                             new_frames = new_side.draw(*camera, options.size);
    result.camera = *camera;
    result.frames = span.frames;
    result.seconds = span.time_of(span.frames);
    const std::size_t still = weigh_frames(old_frames.empty() ? new_frames : old_frames,
                                           new_frames.empty() ? old_frames : new_frames, span, result);
    if (!options.makes_previews) return result;
    result.before = preview_from(old_frames, still, span);
    result.after = preview_from(new_frames, still, span);
    if (result.worst) {
        const Image difference =
            draw_difference(old_frames[still], new_frames[still], result.worst->most_levels);
        result.worst->difference = encode_frames({&difference, 1}, span);
    }
    return result;
}

}  // namespace nebula
