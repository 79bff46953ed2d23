#include "libgpu/death_forecast.hpp"

#include <algorithm>

namespace nebula::gpu {

void DeathForecast::book(std::uint64_t births, Lifespan lifespan) {
    if (lifespan.least == lifespan.most) {
        deaths_by_step_[steps_ + lifespan.least] += births;
        return;
    }
    next_census_ = std::min(next_census_, steps_ + lifespan.least);
    last_random_death_ = std::max(last_random_death_, steps_ + lifespan.most);
    // More such births are likely, and they would put the rest of a longer census out of date.
    census_steps_ = std::min(census_steps_, lifespan.least);
}

void DeathForecast::take_census(std::span<const std::uint32_t> deaths) {
    std::uint64_t step = steps_ + 1;
    for (const std::uint32_t count : deaths) deaths_by_step_[step++] = count;
    next_census_ = step <= last_random_death_ ? step : UINT64_MAX;
    census_steps_ = kLongestCensus;
}

std::uint64_t DeathForecast::advance() {
    const auto due = deaths_by_step_.extract(++steps_);
    return due.empty() ? 0 : due.mapped();
}

}  // namespace nebula::gpu
