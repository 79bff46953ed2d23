#pragma once

#include "libnebula/audio/mixer.hpp"
#include "libnebula/effect/sound.hpp"

namespace nebula {

// Those of one renderer's voices that its cooldown and its most voices allow, in order of onset. The newest
// is dropped. In a loop both hold across the seam too.
std::vector<Voice> within_limits(std::vector<Voice> wanted, const SoundSpec& spec, Tape tape);

}  // namespace nebula
