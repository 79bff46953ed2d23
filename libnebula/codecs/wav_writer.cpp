#include "libnebula/codecs/wav_writer.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace nebula {
namespace {

constexpr double kFullScale = 32768;

void append_little_endian(std::string& bytes, std::int64_t number, int size) {
    for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>((number >> (8 * i)) & 255));
}

}  // namespace

WavWriter::WavWriter(std::int64_t frames, std::int64_t frames_a_second, const ByteSink& write)
    : write_(write) {
    constexpr std::int64_t kPcm = 1, kChannels = 2, kBits = 16, kFrameBytes = kChannels * kBits / 8;
    std::string header = "RIFF";
    append_little_endian(header, 36 + frames * kFrameBytes, 4);
    header += "WAVEfmt ";
    append_little_endian(header, 16, 4);
    append_little_endian(header, kPcm, 2);
    append_little_endian(header, kChannels, 2);
    append_little_endian(header, frames_a_second, 4);
    append_little_endian(header, frames_a_second * kFrameBytes, 4);
    append_little_endian(header, kFrameBytes, 2);
    append_little_endian(header, kBits, 2);
    header += "data";
    append_little_endian(header, frames * kFrameBytes, 4);
    write_(header);
}

void WavWriter::add(std::span<const double> samples) {
    std::string bytes;
    for (const double sample : samples) {
        // Voices of opposite infinite levels add up to NaN.
        const double level = std::isnan(sample) ? 0 : std::round(sample * kFullScale);
        levels_.peak = std::max(levels_.peak, std::abs(sample));
        levels_.clipped_samples += std::abs(level) > kFullScale ? 1 : 0;
        levels_.is_silent &= level == 0;
        append_little_endian(bytes, static_cast<std::int64_t>(std::clamp(level, -kFullScale, kFullScale - 1)),
                             2);
    }
    write_(bytes);
}

}  // namespace nebula
