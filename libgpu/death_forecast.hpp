// How many of an emitter's particles die in each step, which is all that the CPU knows of them. Deaths after
// a fixed lifetime are booked at birth. Those after a random one come from a census, in which the device
// counts the particles by the steps that they have left. None is needed until the shortest lifetime can be
// over.
#pragma once

#include <cstdint>
#include <map>
#include <span>

namespace nebula::gpu {

// The steps, from 1, in which a spawner's particles can die.
struct Lifespan {
    std::uint32_t least, most;
};

class DeathForecast {
public:
    static constexpr std::uint32_t kLongestCensus = 256;

    void book(std::uint64_t births, Lifespan lifespan);
    // How many steps a census must cover before advance() may be called, from the next one on. Mostly 0.
    std::uint32_t census_wanted() const { return steps_ + 1 >= next_census_ ? census_steps_ : 0; }
    void take_census(std::span<const std::uint32_t> deaths);
    // Takes a step, and returns how many die in it.
    std::uint64_t advance();

    std::uint64_t steps() const { return steps_; }

private:
    std::uint64_t steps_ = 0;
    std::map<std::uint64_t, std::uint64_t> deaths_by_step_;  // complete before `next_census_`
    std::uint64_t next_census_ = UINT64_MAX;
    std::uint64_t last_random_death_ = 0;  // at the latest
    std::uint32_t census_steps_ = kLongestCensus;
};

}  // namespace nebula::gpu
