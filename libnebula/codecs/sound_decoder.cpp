#include "libnebula/codecs/sound_decoder.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <numeric>
#include <span>

#include "libnebula/core/shared_library.hpp"

namespace nebula {
namespace {

struct Sndfile {
    Sndfile() {
        const SharedLibrary library({"libsndfile", 1, "decoding a sound", "libsndfile1", codes::kCannotRead});
        library.bind("sf_open_virtual", open_virtual);
        library.bind("sf_readf_float", readf_float);
        library.bind("sf_error", error);
        library.bind("sf_strerror", strerror);
        library.bind("sf_close", close);
    }

    decltype(&sf_open_virtual) open_virtual = nullptr;
    decltype(&sf_readf_float) readf_float = nullptr;
    decltype(&sf_error) error = nullptr;
    decltype(&sf_strerror) strerror = nullptr;
    decltype(&sf_close) close = nullptr;
};

const Sndfile& sndfile() {
    static const Sndfile library;
    return library;
}

// Bytes in memory, as a file that libsndfile can read.
struct Cursor {
    std::string_view bytes;
    sf_count_t at = 0;

    static Cursor& of(void* self) { return *static_cast<Cursor*>(self); }
    static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).at; }
    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
        return of(self).at = base + std::clamp(offset, -base, size(self) - base);
    }
    static sf_count_t read(void* to, sf_count_t count, void* self) {
        Cursor& cursor = of(self);
        cursor.at += count = static_cast<sf_count_t>(cursor.bytes.copy(
            static_cast<char*>(to), static_cast<std::size_t>(count), static_cast<std::size_t>(cursor.at)));
        return count;
    }
};

using File = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

File open(Cursor& cursor, SF_INFO& info) {
    // libsndfile keeps the cause of a failed opening in a global.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    SF_VIRTUAL_IO io{Cursor::size, Cursor::seek, Cursor::read, nullptr, Cursor::tell};
    File file(sndfile().open_virtual(&io, SFM_READ, &info, &cursor), sndfile().close);
    if (!file) fail_damaged_sound(fmt::format("it does not open ({})", sndfile().strerror(nullptr)));
    return file;
}

void append_frames(std::span<const float> samples, std::size_t channels, Sound& sound) {
    if (!std::all_of(samples.begin(), samples.end(), [](float sample) { return std::isfinite(sample); }))
        fail_damaged_sound("a sample is NaN or infinite");
    if (channels == sound.channels) {
        sound.samples.insert(sound.samples.end(), samples.begin(), samples.end());
        return;
    }
    for (std::size_t at = 0; at < samples.size(); at += channels) {
        const std::span<const float> frame = samples.subspan(at, channels);
        const double sum = std::accumulate(frame.begin(), frame.end(), 0.0);
        sound.samples.push_back(static_cast<float>(sum / static_cast<double>(channels)));
    }
}

}  // namespace

Sound decode_sound(std::string_view bytes, const Limits& limits) {
    constexpr std::size_t kBlock = 4096;
    check_sound_structure(bytes);
    Cursor cursor{bytes};
    SF_INFO info{};
    const File file = open(cursor, info);
    const auto channels = static_cast<std::size_t>(info.channels);
    Sound sound{static_cast<double>(info.samplerate), channels == 2 ? channels : 1, {}};
    // A header's length is not trusted with memory.
    std::vector<float> block(kBlock * channels);
    for (sf_count_t count = 1; count > 0;) {
        count = sndfile().readf_float(file.get(), block.data(), kBlock);
        if (sndfile().error(file.get()) != SF_ERR_NO_ERROR)
            fail_damaged_sound(fmt::format("it does not decode ({})", sndfile().strerror(file.get())));
        const auto frames = static_cast<std::size_t>(std::max<sf_count_t>(count, 0));
        check_limit(contracts::kAssetBytesLimit, limits, (sound.frames() + frames) * channels * sizeof(float),
                    "the start of this sound, once decoded,");
        append_frames({block.data(), frames * channels}, channels, sound);
    }
    const bool states_length =
        (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info.frames != SF_COUNT_MAX;
    if (states_length && static_cast<sf_count_t>(sound.frames()) < info.frames)
        fail_damaged_sound("it is cut off");
    if (sound.samples.empty()) fail_damaged_sound("it has no samples");
    return sound;
}

}  // namespace nebula
