#pragma once

#include <cstdint>
#include <span>

#include "libnebula/sim/emitter.hpp"

namespace nebula {

// Keeps something of the particles' past that the simulation itself has no use for. It never changes how they
// move. It is copied with its simulation, so it keeps no pointer into that.
class Tracker {
public:
    virtual ~Tracker() = default;

    // Returns whether it wants to be told of this emitter's particles. It may declare channels for them.
    virtual bool follow(const EmitterSpec& spec, Layout& layout) = 0;

    // The newborns are the emitter's particles from `first` on, before their first step.
    virtual void on_births(Emitter& /*emitter*/, std::size_t /*first*/) {}
    virtual void on_step(const Emitter& /*emitter*/) {}
    virtual void on_deaths(const Emitter& /*emitter*/, std::span<const std::uint32_t> /*dying*/) {}
};

}  // namespace nebula
