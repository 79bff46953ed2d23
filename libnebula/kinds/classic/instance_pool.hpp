#pragma once

#include <cstdint>
#include <vector>

#include "libnebula/kinds/classic/emitter_state.hpp"

namespace nebula::classic {

// The instances of one emitter. The order in which they are reused shows, since they keep their velocity.
class InstancePool {
public:
    explicit InstancePool(const ClassicEmitter& spec) : spec_(spec) {}

    // The index of the instance that was released last, or of a new one.
    std::size_t acquire(Node& node);
    void release(std::size_t index);

    EmitterState& operator[](std::size_t index) { return states_[index]; }
    const EmitterState& operator[](std::size_t index) const { return states_[index]; }

    std::size_t ever_used() const { return ever_used_; }
    std::size_t in_use() const { return ever_used_ - released_.size(); }
    std::uint64_t times_acquired() const { return times_acquired_; }

private:
    void grow(Node& node);

    const ClassicEmitter& spec_;
    std::vector<EmitterState> states_;  // live, released, and from `ever_used_` on, made ahead of need
    std::size_t ever_used_ = 0;
    std::vector<std::size_t> released_;
    std::uint64_t times_acquired_ = 0;
};

}  // namespace nebula::classic
