#pragma once

#include <cstdint>
#include <vector>

#include "libnebula/kinds/classic/spec.hpp"
#include "libnebula/sim/random.hpp"

namespace nebula::classic {

// Names one running emitter, in a way that holds in a copy of the run.
struct InstanceId {
    const ClassicEmitter* spec;
    std::size_t index;  // among its node's instances
};

// An instance of a child that is attached to a particle.
struct Rider {
    double parent_spawn;
    InstanceId instance;
};

// What three-nebula keeps for a running emitter, beyond the simulation's own Emitter.
struct EmitterState {
    // As in the browser, a reused instance keeps the velocity that its emitterBehaviours gave it.
    void start(const ClassicEmitter& spec, Emitter& emitter, std::uint32_t seed);
    // Advances the emission clock by one step, and returns how many particles are born in it.
    double take_births(const ClassicEmitter& spec, double dt);
    bool may_emit(const ClassicEmitter& spec) const;

    std::vector<Rider> riders;  // oldest parent first
    Random random;
    Vec3 acceleration;
    double radius = value_at_birth(Channel::radius);
    double age = 0;
    double since_emission = 0;
    double interval = 0;
    bool is_emitting = false;
    bool has_burst = false;
    bool is_dead = false;
};

}  // namespace nebula::classic
