#include "libnebula/bake/light_map.hpp"

#include <algorithm>
#include <numeric>

namespace nebula {
namespace {

// A haze this faint is hard to see, however wide it is.
constexpr std::uint64_t kUnseenLevels = 6;

struct Interval {
    std::uint32_t first, length;
};

Interval shortest_holding(const LightMap::Sums& sums, double least) {
    Interval best{0, LightMap::kSide};
    std::uint64_t held = 0;
    for (std::uint32_t first = 0, last = 0; last < LightMap::kSide; ++last) {
        held += sums[last];
        while (first < last && static_cast<double>(held - sums[first]) >= least) held -= sums[first++];
        const Interval interval{first, last + 1 - first};
        if (static_cast<double>(held) >= least && interval.length < best.length) best = interval;
    }
    return best;
}

}  // namespace

LightMap::LightMap(std::span<const DrawItems> frames, const Camera& camera, Threads& threads) {
    std::vector<Image> pictures(frames.size());
    threads.for_each(frames.size(), [&](std::size_t i) {
        pictures[i] = rasterize(frames[i], camera, {{kSide, kSide}, std::nullopt}, threads);
    });
    for (const Image& picture : pictures) {
        for (std::size_t i = 0; i < std::size_t{kSide} * kSide; ++i) {
            // Alpha counts, so that dark smoke does.
            const std::uint64_t level = *std::max_element(&picture.pixels[4 * i], &picture.pixels[4 * i] + 4);
            const std::uint64_t seen = level - std::min(level, kUnseenLevels);
            columns_[i % kSide] += seen;
            rows_[i / kSide] += seen;
        }
    }
    total_ = std::accumulate(rows_.begin(), rows_.end(), std::uint64_t{0});
}

Region LightMap::window(double share_to_cut) const {
    const auto least = [&](double part) { return static_cast<double>(total_) * (1 - part * share_to_cut); };
    Region best{0, 0, kSide, kSide};
    // Strays may all lie along one axis.
    for (const double part_across : {0.5, 0.25, 0.75, 0.05, 0.95}) {
        const Interval across = shortest_holding(columns_, least(part_across));
        const Interval down = shortest_holding(rows_, least(1 - part_across));
        if (across.length + down.length < best.width + best.height)
            best = {across.first, down.first, across.length, down.length};
    }
    return best;
}

}  // namespace nebula
