#include "libnebula/optimize/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/webp_writer.hpp"

namespace nebula::optimizing {
namespace {

constexpr std::uint32_t kLeastSide = 8;

constexpr std::array kQualities{30, 45, 58, 68, 75, 80, 84, 87, 90, 92, 94, 96, 98, 99, 100};
constexpr int kAllLevels = 256;
constexpr std::array kLevels{16, 24, 32, 44, 64, 96};

// A binary search for the lowest setting that `is_high_enough`. std::partition_point would require that every
// higher one is so too, which is only nearly true of an encoder.
template <typename Settings, typename Test>
std::optional<int> lowest(const Settings& settings, const Test& is_high_enough) {
    std::size_t low = 0, high = settings.size();
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (is_high_enough(settings[middle])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low < settings.size() ? std::optional(settings[low]) : std::nullopt;
}

// The shader encodes a texel to sRGB, which makes a step near black thirty times as visible as one near
// white. Lossy WebP does not know that, so some textures do better with fewer levels, evenly spaced as they
// are shown.
std::array<std::uint8_t, 256> rounding_table(int levels) {
    std::array<double, 256> shown{};
    for (std::size_t value = 0; value < shown.size(); ++value)
        shown[value] = encode_srgb(static_cast<double>(value) / 255) * (levels - 1);
    std::array<std::uint8_t, 256> table{};
    for (std::size_t value = 0; value < table.size(); ++value) {
        const double level = std::round(shown[value]);
        const auto is_nearer = [&](double a, double b) { return std::abs(a - level) < std::abs(b - level); };
        table[value] = static_cast<std::uint8_t>(std::min_element(shown.begin(), shown.end(), is_nearer) -
                                                 shown.begin());
    }
    return table;
}

SharedTexels rounded(const SharedTexels& texels, int levels) {
    if (levels == kAllLevels) return texels;
    const std::array<std::uint8_t, 256> table = rounding_table(levels);
    Image image = texels->image();
    for (std::uint8_t& value : image.pixels) value = table[value];
    return std::make_shared<const Texels>(std::move(image), texels->divisor());
}

}  // namespace

Candidates::Candidates(Asset source, SharedTexels original,
                       const std::function<bool(std::uint32_t)>& lets_shrink, const ImageFormats& formats,
                       const Limits& limits)
    : source_(std::move(source)), formats_(formats), limits_(limits), sizes_{{std::move(original)}} {
    // A mipmap is exactly what the browser would have read for a small sprite, and keeps a power of two.
    for (std::uint32_t divisor = 2; lets_shrink(divisor); divisor *= 2) {
        const Image& last = sizes_.back().texels->image();
        if (std::max(last.width, last.height) < 2 * kLeastSide) break;
        sizes_.push_back({std::make_shared<const Texels>(halved(last), divisor)});
    }
}

const Candidate& Candidates::lossless() {
    if (!lossless_) lossless_ = {shrink_losslessly(source_, formats_, limits_), original(), true};
    return *lossless_;
}

std::optional<Candidate> Candidates::smallest_lossy(Scaled& scaled, const Accepts& accepts,
                                                    std::size_t size_to_beat) const {
    const Image& image = scaled.texels->image();
    if (!formats_.webp || std::max(image.width, image.height) > kLongestWebpSide) return std::nullopt;
    const auto file_at = [&](int quality) {
        if (!scaled.by_quality.contains(quality))
            scaled.by_quality.emplace(quality, Asset(encode_lossy_webp(image, quality)));
        return scaled.by_quality.at(quality);
    };
    const auto texels_at = [&](int quality) {
        return std::make_shared<const Texels>(decode_image(file_at(quality).bytes(), limits_),
                                              scaled.texels->divisor());
    };
    const auto is_too_large = [&](int quality) { return file_at(quality).bytes().size() >= size_to_beat; };
    // There is no point in drawing a file that is too large, or in trying a higher quality.
    const std::optional<int> found =
        lowest(kQualities, [&](int quality) { return is_too_large(quality) || accepts(texels_at(quality)); });
    if (!found || is_too_large(*found)) return std::nullopt;
    return Candidate{{file_at(*found), fmt::format("lossy, at {} of 100", *found)}, texels_at(*found)};
}

std::optional<Candidate> Candidates::smallest_rounded(Scaled& scaled, const Accepts& accepts,
                                                      std::size_t size_to_beat) const {
    const auto is_enough = [&](int levels) { return accepts(rounded(scaled.texels, levels)); };
    const int fewest = lowest(kLevels, is_enough).value_or(kAllLevels);
    const SharedTexels texels = rounded(scaled.texels, fewest);
    if (texels == original()) return std::nullopt;

    ExactFile& file = scaled.by_levels[fewest];
    if (!file.asset && size_to_beat > file.size_to_beat)
        file = {size_to_beat, encode_exactly(texels->image(), formats_, size_to_beat)};
    if (!file.asset) return std::nullopt;
    return Candidate{
        {*file.asset, fewest == kAllLevels ? "only scaled" : fmt::format("{} levels a channel", fewest)},
        texels};
}

Candidate Candidates::smallest(const Accepts& accepts, Threads& threads) {
    std::optional<Candidate> best;
    for (auto scaled = sizes_.rbegin(); scaled != sizes_.rend(); ++scaled) {
        if (scaled->texels != original() && !accepts(scaled->texels)) continue;
        const std::size_t size_to_beat = best ? best->size() : source_.bytes().size();
        std::array<std::optional<Candidate>, 2> found;
        threads.for_each(found.size(), [&](std::size_t i) {
            found[i] = i == 0 ? smallest_lossy(*scaled, accepts, size_to_beat)
                              : smallest_rounded(*scaled, accepts, size_to_beat);
        });
        for (const std::optional<Candidate>& candidate : found) {
            if (candidate && candidate->size() < (best ? best->size() : size_to_beat)) best = candidate;
        }
        // If this size has not beaten the one below it, a larger one will not.
        if (best && best->size() == size_to_beat) break;
    }
    // Lossless encoding is slow, and cannot match what has been scaled down.
    if (best && best->texels->divisor() > 1) return *best;
    return best && best->size() < lossless().size() ? *best : lossless();
}

}  // namespace nebula::optimizing
