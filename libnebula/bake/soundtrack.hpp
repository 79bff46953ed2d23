// The sound of a flipbook.
#pragma once

#include <map>

#include "libnebula/audio/voices.hpp"
#include "libnebula/bake/timing.hpp"
#include "libnebula/bake/wav_writer.hpp"

namespace nebula {

struct Mixed {
    double seconds;
    std::size_t voices;
    double peak;  // before clipping, with full scale at 1
};

// Holds an effect's sounds, each decoded once.
class Soundtrack {
public:
    // Throws, at its pointer, for a sound that does not decode.
    Soundtrack(const EffectSpec& effect, const AssetUses& assets, const Limits& limits);

    // Simulates afresh, and writes a file as long as the flipbook. Adds its warnings to `found`.
    Mixed write(const Subject& subject, const Timing& timing, bool loops, const Listener& listener,
                const std::filesystem::path& path, OutputFiles& files, Diagnostics& found) const;

private:
    void load(const EmitterSpec& emitter, const AssetUses& assets, const Limits& limits);

    std::map<AssetRef, Sound> sounds_;
    std::uint64_t decoded_bytes_ = 0;
};

}  // namespace nebula
