#include "libnebula/bake/wav_writer.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace nebula {
namespace {

constexpr double kFullScale = 32768;

void append_number(std::string& bytes, std::int64_t number, int size) {
    for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>(number >> 8 * i & 255));
}

std::string header_for(std::int64_t frames) {
    constexpr std::int64_t kPcm = 1, kChannels = 2, kBits = 16, kFrameBytes = kChannels * kBits / 8;
    constexpr auto kRate = static_cast<std::int64_t>(kMixRate);
    std::string header = "RIFF";
    append_number(header, 36 + frames * kFrameBytes, 4);
    header += "WAVEfmt ";
    append_number(header, 16, 4);
    for (const std::int64_t field : {kPcm, kChannels}) append_number(header, field, 2);
    for (const std::int64_t field : {kRate, kRate * kFrameBytes}) append_number(header, field, 4);
    for (const std::int64_t field : {kFrameBytes, kBits}) append_number(header, field, 2);
    header += "data";
    append_number(header, frames * kFrameBytes, 4);
    return header;
}

}  // namespace

Levels write_wav(std::span<const Voice> voices, Tape tape, const std::filesystem::path& path,
                 OutputFiles& files) {
    const auto write = files.open(path);
    write(header_for(tape.frames));
    Levels levels;
    mix(voices, tape, [&](std::span<const double> block) {
        std::string bytes;
        for (const double sample : block) {
            // Voices of opposite infinite levels add up to NaN.
            const double level = std::isnan(sample) ? 0 : std::round(sample * kFullScale);
            levels.peak = std::max(levels.peak, std::abs(sample));
            levels.clipped_samples += std::abs(level) > kFullScale ? 1 : 0;
            levels.is_silent &= level == 0;
            append_number(bytes, static_cast<std::int64_t>(std::clamp(level, -kFullScale, kFullScale - 1)),
                          2);
        }
        write(bytes);
    });
    return levels;
}

}  // namespace nebula
