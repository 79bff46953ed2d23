// A renderer that plays a sound once for each new particle.
#pragma once

#include <optional>
#include <string>

#include "libnebula/effect/values.hpp"
#include "nebula/asset.hpp"

namespace nebula {

struct SoundSpec {
    enum class GainFrom { none, alpha, scale };

    std::optional<AssetRef> source;  // none when it is empty, or missing and that is only a warning
    std::string pointer;
    double volume;
    double probability;
    double cooldown_ms;
    std::size_t max_voices;
    Range detune_cents;
    Range start_offset_ms;
    GainFrom gain_from;
    double reference_distance;  // 0 leaves it to the camera
    double rolloff;
    double panning;
};

}  // namespace nebula
