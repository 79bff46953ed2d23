// A decoder for one sound. sndfile_stream.cpp and mpg123_stream.cpp open one in a native build, and
// linked_stream.cpp in WebAssembly, which cannot load a library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace nebula {

class SoundStream {
public:
    struct Format {
        double rate = 0;
        std::size_t channels = 0;
        std::uint64_t promised_frames = 0;  // 0 unless the format's own count must be met, as FLAC's must
    };

    virtual ~SoundStream() = default;

    virtual Format format() const = 0;

    // Fills the start of `samples`, interleaved, and returns the number of frames: 0 at the end. Throws for
    // what does not decode.
    virtual std::size_t read(std::span<float> samples) = 0;
};

// `bytes` must outlive the stream. Throws when they do not open.
std::unique_ptr<SoundStream> open_mp3_stream(std::string_view bytes);
std::unique_ptr<SoundStream> open_sound_stream(std::string_view bytes);  // WAV, FLAC, Vorbis or Opus

}  // namespace nebula
