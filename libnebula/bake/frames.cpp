#include "libnebula/bake/frames.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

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

// Counts the pixels that differ from the background, up to `most`.
std::size_t count_lit(const Image& frame, const Canvas& canvas, std::size_t most) {
    const Rgb colour = canvas.background.value_or(Rgb{});
    const auto byte = [](double part) { return static_cast<std::uint8_t>(std::round(part * 255)); };
    const std::array<std::uint8_t, 4> empty = {byte(colour.r), byte(colour.g), byte(colour.b),
                                               byte(canvas.background ? 1 : 0)};
    std::size_t lit = 0;
    for (std::size_t i = 0; i < frame.pixels.size() && lit < most; i += 4)
        lit += std::memcmp(&frame.pixels[i], empty.data(), 4) != 0;
    return lit;
}

}  // namespace

DrawnFrames draw_frames(Playback& playback, const Camera& camera, const Canvas& canvas,
                        const FrameHandler& handle) {
    Threads threads(playback.subject.system.threads);
    const View view(camera, canvas.size);
    std::vector<DrawItems> waiting;
    std::size_t done = 0;
    std::atomic<std::size_t> clipped = 0;
    std::atomic<std::size_t> blank = 0;
    std::atomic<std::size_t> sparse = 0;
    const auto draw_waiting = [&] {
        std::vector<InOrder> rest(waiting.size());
        threads.for_each(waiting.size(), [&](std::size_t i) {
            Image frame = rasterize(waiting[i], camera, canvas, threads);
            clipped += is_clipped(waiting[i], view) ? 1 : 0;
            const std::size_t plenty = std::size_t{frame.width} * frame.height / 1000 + 1;
            const std::size_t lit = count_lit(frame, canvas, plenty);
            blank += lit == 0 ? 1 : 0;
            sparse += lit < plenty ? 1 : 0;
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
    return {clipped, blank, sparse, std::move(warnings)};
}

}  // namespace nebula
