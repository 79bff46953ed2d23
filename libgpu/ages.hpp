// A particle's age is a 32-bit sum of steps, so it depends only on how many it has taken.
#pragma once

#include <cstdint>
#include <vector>

namespace nebula::gpu {

class Ages {
public:
    // The sum stops growing once a step is under half of its last bit.
    static constexpr std::uint32_t kNever = UINT32_MAX;

    // Between two powers of two every step rounds alike, so a hundred or so of these cover all ages.
    struct Run {
        std::uint64_t first_step;
        double age, increment;
    };

    explicit Ages(double dt);

    double after(std::uint64_t steps) const;
    // The step, from 1, in which a particle with this lifetime dies.
    std::uint32_t steps_in(double life) const;

    const std::vector<Run>& runs() const { return runs_; }

private:
    std::vector<Run> runs_;
};

}  // namespace nebula::gpu
