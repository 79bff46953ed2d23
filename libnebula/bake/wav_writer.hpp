#pragma once

#include <filesystem>

#include "libhost/files/output_files.hpp"
#include "libnebula/audio/mixer.hpp"

namespace nebula {

// A WAV file counts its bytes in 32 bits, which some programs take as signed.
inline constexpr double kLongestWavSeconds = 3 * 3600;

struct Levels {
    double peak = 0;  // before clipping, with full scale at 1
    std::uint64_t clipped_samples = 0;
    bool is_silent = true;
};

// Mixes the voices into a 16-bit stereo file, which holds nothing but its format and its samples.
Levels write_wav(std::span<const Voice> voices, Tape tape, const std::filesystem::path& path,
                 OutputFiles& files);

}  // namespace nebula
