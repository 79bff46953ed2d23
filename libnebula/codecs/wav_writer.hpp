#pragma once

#include <cstdint>
#include <span>

#include "nebula/output.hpp"

namespace nebula {

// A WAV file counts its bytes in 32 bits, which some programs take as signed. This holds at 48 kHz.
inline constexpr double kLongestWavSeconds = 3 * 3600;

struct Levels {
    double peak = 0;  // before clipping, with full scale at 1
    std::uint64_t clipped_samples = 0;
    bool is_silent = true;
};

// Streams a 16-bit stereo file, which holds nothing but its format and its samples.
class WavWriter {
public:
    // Writes the header, which promises that so many frames follow. `write` must outlive it.
    WavWriter(std::int64_t frames, std::int64_t frames_a_second, const ByteSink& write);

    // Left and right in turn, with full scale at 1.
    void add(std::span<const double> samples);

    const Levels& levels() const { return levels_; }

private:
    const ByteSink& write_;
    Levels levels_;
};

}  // namespace nebula
