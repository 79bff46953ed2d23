// What the CPU knows of the particles on a device: who is in which slot, and when each dies. A death is
// booked at birth, so a step costs only its births and deaths.
#pragma once

#include <span>
#include <unordered_map>

#include "libgpu/ages.hpp"

namespace nebula::gpu {

class Ledger {
public:
    struct Entry {
        double spawn;
        std::uint64_t born_after;  // steps
        std::uint32_t steps_to_live;
        std::uint32_t slot;
        float life, frame;
    };
    struct Booking {
        std::uint32_t slot, steps_to_live;
        std::uint32_t death_index;  // its place among those that die in the same step
    };

    explicit Ledger(double dt) : ages_(dt) {}

    Booking book(double spawn, double life, double frame);
    // Takes a step, and frees the slots of those that die in it. Returns their number.
    std::size_t advance();

    std::uint64_t steps() const { return steps_; }
    // No particle is in a slot from this one on.
    std::uint32_t slots() const { return slots_; }
    // Oldest first.
    std::span<const Entry> living();
    double age_of(const Entry& entry) const { return ages_.after(steps_ - entry.born_after); }

private:
    Ages ages_;
    std::uint64_t steps_ = 0;
    std::uint32_t slots_ = 0;
    std::vector<std::uint32_t> free_slots_;
    std::vector<Entry> entries_;  // the dead stay until they are the greater part
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> slots_by_last_step_;
};

}  // namespace nebula::gpu
