#pragma once

#include <mutex>

#include "libnebula/core/parallel.hpp"
#include "libnebula/sim/bounds.hpp"
#include "libnebula/sim/emitter.hpp"

namespace nebula {

// Runs an emitter's program over its particles, a batch at a time, on several threads when there are many.
class Stepper {
public:
    Stepper(double dt, int threads) : dt_(dt), threads_(threads) {}

    static void spawn(Emitter& emitter, std::size_t count, std::span<const SpawnModule> set_up,
                      const Body& origin);

    struct Outcome {
        std::span<const std::uint32_t> dying;  // rising; valid until the next call
        bool is_finite;
    };

    // The last `births` particles take their first step, which starts with the acceleration of their emitter.
    Outcome advance(Emitter& emitter, std::size_t births);

    // Holds every finite position that a particle has reached.
    const Bounds& bounds() const { return bounds_; }

private:
    bool advance_range(Emitter& emitter, std::size_t begin, std::size_t end, std::size_t first_newborn,
                       Bounds& reached);

    double dt_;
    Threads threads_;
    std::mutex mutex_;
    Bounds bounds_;
    std::vector<std::uint64_t> dying_bits_;
    std::vector<std::uint32_t> dying_;
};

// Visits an emitter's particles, oldest first, with every channel of a record filled in.
void for_each_batch(const Emitter& emitter, const std::function<void(const Batch&)>& visit);

}  // namespace nebula
