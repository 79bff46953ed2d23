// A renderer that plays a sound once for each new particle.
#pragma once

#include "libnebula/effect/modules.hpp"

namespace nebula {

class Fields;

struct SoundSpec {
    enum class GainFrom { none, alpha, scale };  // in the order of the contracts

    std::optional<AssetRef> source;  // none when it is empty, or missing and that is only a warning
    std::string pointer;
    double volume;
    double probability;
    double cooldown_ms;
    std::size_t max_voices;
    modules::Range detune_cents;
    modules::Range start_offset_ms;
    GainFrom gain_from;
    double reference_distance;  // 0 leaves it to the camera
    double rolloff;
    double panning;
};

std::shared_ptr<const SoundSpec> read_sound(const Fields& fields);

}  // namespace nebula
