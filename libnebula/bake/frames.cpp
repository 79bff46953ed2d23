#include "libnebula/bake/frames.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>

#include "libnebula/bake/recolour.hpp"
#include "libnebula/bake/visibility.hpp"

namespace nebula {
namespace {

// Enough frames to even out the threads' loads, within a bound on memory. Threads left over share a frame's
// bands.
bool is_enough_work(const std::vector<DrawItems>& waiting, Size size, int threads) {
    constexpr std::size_t kMemoryInWork = 32 << 20;
    constexpr std::size_t kBytesPerSprite = 500;
    std::size_t bytes = 0;
    for (const DrawItems& items : waiting)
        bytes += std::size_t{4} * size.width * size.height + kBytesPerSprite * items.size();
    return threads == 1 || bytes >= kMemoryInWork || waiting.size() >= 8 * static_cast<std::size_t>(threads);
}

using Pixel = std::array<std::uint8_t, 4>;

Pixel empty_pixel(const Canvas& canvas) {
    const Rgb colour = canvas.background.value_or(Rgb{});
    const auto byte = [](double part) { return static_cast<std::uint8_t>(std::round(part * 255)); };
    return {byte(colour.r), byte(colour.g), byte(colour.b), byte(canvas.background ? 1 : 0)};
}

std::size_t count_lit(const Image& frame, const Pixel& empty) {
    // As words, the pixels are compared a vector at a time.
    const auto empty_word = std::bit_cast<std::uint32_t>(empty);
    std::uint32_t lit = 0;
    for (std::size_t i = 0, count = frame.pixels.size() / 4; i < count; ++i) {
        std::uint32_t word = 0;
        std::memcpy(&word, &frame.pixels[4 * i], sizeof word);
        lit += word != empty_word ? 1 : 0;
    }
    return lit;
}

// For each pixel along a side, how much of it stays. The outermost are gone.
std::vector<float> fading_along(std::uint32_t side, std::uint32_t fade) {
    std::vector<float> kept(side);
    for (std::uint32_t i = 0; i < side; ++i) {
        const float t = static_cast<float>(std::min({i, side - 1 - i, fade})) / static_cast<float>(fade);
        kept[i] = t * t * (3 - 2 * t);
    }
    return kept;
}

void fade_edges(Image& frame, std::uint32_t fade, const Pixel& empty) {
    if (fade == 0) return;
    const std::vector<float> across = fading_along(frame.width, fade);
    std::uint8_t* pixel = frame.pixels.data();
    for (const float of_row : fading_along(frame.height, fade)) {
        for (const float of_column : across) {
            const float kept = of_row * of_column;
            for (std::size_t part = 0; kept < 1 && part < 4; ++part) {
                const float level = kept * static_cast<float>(pixel[part] - empty[part]);
                pixel[part] = static_cast<std::uint8_t>(empty[part] + static_cast<int>(level));
            }
            pixel += 4;
        }
    }
}

// The background joins afterwards, so that it keeps its colour.
Image draw_frame(const DrawItems& items, const Camera& camera, const Canvas& canvas, double hue,
                 Threads& threads) {
    if (hue == 0) return rasterize(items, camera, canvas, threads);
    Image frame = rasterize(items, camera, {canvas.size, std::nullopt, canvas.supersample}, threads);
    turn_hue(frame, hue);
    lay_over(frame, empty_pixel(canvas));
    return frame;
}

}  // namespace

DrawnFrames draw_frames(Playback& playback, const Camera& camera, const Canvas& canvas,
                        const FrameHandler& handle) {
    return draw_frames(playback, Framed{camera, canvas.size}, canvas, handle);
}

DrawnFrames draw_frames(Playback& playback, const Framed& framed, Canvas canvas, const FrameHandler& handle,
                        double hue) {
    canvas.size = framed.size;
    const Camera& camera = framed.camera;
    const Pixel empty = empty_pixel(canvas);
    const std::size_t pixels = std::size_t{canvas.size.width} * canvas.size.height;
    Threads threads(playback.subject.system.threads);
    const View view(camera, canvas.size);
    std::vector<DrawItems> waiting;
    std::size_t done = 0;
    std::atomic<std::size_t> clipped = 0;
    std::atomic<std::size_t> blank = 0;
    std::atomic<std::size_t> sparse = 0;
    std::atomic<std::uint64_t> all_lit = 0;
    const auto draw_waiting = [&] {
        std::vector<InOrder> rest(waiting.size());
        threads.for_each(waiting.size(), [&](std::size_t i) {
            Image frame = draw_frame(waiting[i], camera, canvas, hue, threads);
            fade_edges(frame, framed.fade, empty);
            clipped += framed.fade == 0 && is_clipped(waiting[i], view) ? 1 : 0;
            const std::size_t lit = count_lit(frame, empty);
            all_lit += lit;
            blank += lit == 0 ? 1 : 0;
            sparse += lit <= pixels / 1000 ? 1 : 0;
            rest[i] = handle(done + i, std::move(frame));
        });
        for (const InOrder& finish : rest) finish();
        done += waiting.size();
        waiting.clear();
    };
    Diagnostics warnings = playback.play([&](DrawItems items) {
        waiting.push_back(std::move(items));
        if (is_enough_work(waiting, canvas.size, threads.count())) draw_waiting();
    });
    draw_waiting();
    const double lit_share =
        static_cast<double>(all_lit) / static_cast<double>(pixels) / static_cast<double>(done);
    return {clipped, blank, sparse, lit_share, std::move(warnings)};
}

}  // namespace nebula
