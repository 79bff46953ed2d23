#pragma once

#include <functional>
#include <queue>
#include <vector>
#include "libnebula/audio/mixer.hpp"
#include "libnebula/effect/sound.hpp"

namespace nebula {

// Holds one renderer's voices to its cooldown and its most voices. It takes them in order of onset. The count
// of those that sound rises only at an onset, so it is kept there.
class Choir {
public:
    Choir(const SoundSpec& spec, Tape tape);

    // Returns whether the voice is kept.
    bool offer(Voice voice);
    // No more than this can begin together, so the rest of a large burst need not be looked at.
    std::size_t most_at_once() const { return cooldown_ > 0 ? 1 : static_cast<std::size_t>(most_); }
    // Only a loop needs any voice but the last.
    void forget_all_but_last();

    std::vector<Voice> take() && { return std::move(voices_); }

private:
    std::int64_t laps_over(const Voice& voice, std::int64_t moment) const;
    bool is_cooling(std::int64_t onset) const;
    bool has_room(const Voice& voice) const;

    std::int64_t most_;
    double cooldown_;  // in frames
    Tape tape_;
    std::vector<Voice> voices_;
    std::vector<std::int64_t> counts_;
    std::priority_queue<std::int64_t, std::vector<std::int64_t>, std::greater<>> ends_;
};

// Those of one renderer's voices that its cooldown and its most voices allow, in order of onset. The newest
// is dropped. In a loop both hold across the seam too.
std::vector<Voice> within_limits(std::vector<Voice> wanted, const SoundSpec& spec, Tape tape);

}  // namespace nebula
