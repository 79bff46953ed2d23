#include <algorithm>
#include <numeric>

#include "libnebula/bake/drawing_cost.hpp"
#include "libnebula/bake/frames.hpp"
#include "libnebula/bake/option_checks.hpp"
#include "libnebula/bake/picture.hpp"
#include "libnebula/bake/reporting.hpp"
#include "libnebula/bake/timing.hpp"
#include "libnebula/codecs/animation.hpp"

namespace nebula {
namespace {

constexpr std::uint32_t kSupersample = 2;

std::unique_ptr<Animation> webp_into(std::string& file, Size size) {
    return webp_animation(size, [&file](std::string_view bytes) { file += bytes; });
}

PictureOptions picture_of(const PreviewOptions& options) {
    return {.size = options.size,
            .camera = options.camera.value_or(Camera()),
            .direction = options.direction,
            .fit = options.fit};
}

std::optional<Preview> draw_preview(const Subject& subject, const PreviewOptions& options) {
    const Size size = options.size;
    const std::optional<Camera>& given = options.camera;
    Diagnostics seams;
    const Timing whole =
        choose_timing(subject, {.loop = true, .prefers_few_frames = true, .follows_light = true}, seams);
    Playback every_frame(subject, whole.timeline);
    const std::optional<Framed> framed = given ? framed_as_given(subject.scene, {.camera = *given}, size)
                                               : frame_picture(every_frame, picture_of(options), size);
    if (!framed) return std::nullopt;

    const std::uint64_t cost =
        cost_of_drawing(every_frame, framed->camera, size) * kSupersample * kSupersample;
    const std::uint64_t stride = cost / kMostDrawingWork + 1;
    if (stride > whole.timeline.steps.size()) return std::nullopt;
    const Timing timing = thinned(whole, stride);
    Playback playback(subject, timing.timeline);

    Preview preview;
    const std::unique_ptr<Animation> animation = webp_into(preview.animation, size);
    Image brightest;
    std::uint64_t most_light = 0;
    const DrawnFrames drawn =
        draw_frames(playback, *framed, {size, Rgb{}, kSupersample}, [&](std::size_t index, Image image) {
            return [&, time = static_cast<double>(index), frame = std::move(image)] {
                animation->add(frame, time / timing.fps, (time + 1) / timing.fps);
                const auto light =
                    std::accumulate(frame.pixels.begin(), frame.pixels.end(), std::uint64_t{0});
                if (light > most_light) brightest = frame;
                most_light = std::max(light, most_light);
            };
        });
    if (given && drawn.blank == timing.timeline.steps.size()) return std::nullopt;
    animation->finish();
    const std::unique_ptr<Animation> still = webp_into(preview.still, size);
    still->add(brightest, 0, 1);
    still->finish();
    return preview;
}

}  // namespace

std::optional<Preview> bake_preview(const Effect& effect, const PreviewOptions& options) {
    check_picture(picture_of(options));
    std::optional<Preview> preview;
    collect_warnings(
        effect, [&](Diagnostics&) { preview = draw_preview(subject_of(effect, options.system), options); });
    return preview;
}

}  // namespace nebula
