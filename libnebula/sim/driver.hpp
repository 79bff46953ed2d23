// What an emitter with a kind has in place of three-nebula's rate: whatever decides on its births.
#pragma once

#include <memory>

#include "libnebula/sim/program.hpp"

namespace nebula {

class RemoteParticles;

// Where a particle died in the last step, when only a device knows the position.
struct Grave {
    RemoteParticles* keeper = nullptr;
    std::uint32_t index = 0;
};

struct Births {
    std::size_t emitter;  // among the top-level ones
    double count;
    std::span<const SpawnModule> set_up;
    Vec3 origin;
    Grave grave{};  // in place of the origin
};

// Those that do not fit into the emitter are dropped. Returns whether all did fit.
using GiveBirth = std::function<bool(const Births&)>;

class Driver {
public:
    virtual ~Driver() = default;

    // Opens each step.
    virtual void emit(const GiveBirth& give_birth) = 0;
    virtual bool may_emit() const = 0;
};

// Where an emitter with a kind stands in its simulation.
struct Seat {
    std::size_t index;
    std::uint32_t seed;
    double dt;
    GiveBirth give_birth;  // for its death modules
};

}  // namespace nebula
