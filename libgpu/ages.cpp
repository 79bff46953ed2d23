#include "libgpu/ages.hpp"

#include <algorithm>
#include <cmath>

#include "libnebula/core/exact_math.hpp"

namespace nebula::gpu {

Ages::Ages(double dt) {
    const auto gain_at = [dt](double age) { return exact::to_float(age + dt) - age; };
    std::uint64_t step = 0;
    for (double age = 0; std::isfinite(age);) {
        const double gain = gain_at(age);
        runs_.push_back({step, age, gain});
        if (gain == 0) break;
        // A tie rounds to even, so the first gain after a power of two may differ from the rest.
        const bool is_steady = age > 0 && gain_at(age + gain) == gain;
        const double room = is_steady ? std::ldexp(2, std::ilogb(age)) - age : 0;
        const double steps = std::max(std::floor(room / gain) - 1, 1.0);
        step += static_cast<std::uint64_t>(steps);
        age += steps * gain;
    }
}

double Ages::after(std::uint64_t steps) const {
    const Run& run = std::partition_point(runs_.begin(), runs_.end(),
                                          [&](const Run& of) { return of.first_step <= steps; })[-1];
    return run.age + static_cast<double>(steps - run.first_step) * run.increment;
}

std::uint32_t Ages::steps_in(double life) const {
    if (life <= 0) return 1;
    if (std::isnan(life)) return kNever;
    const Run& run =
        std::partition_point(runs_.begin(), runs_.end(), [&](const Run& of) { return of.age < life; })[-1];
    if (run.increment == 0) return kNever;
    return static_cast<std::uint32_t>(static_cast<double>(run.first_step) +
                                      std::ceil((life - run.age) / run.increment));
}

}  // namespace nebula::gpu
