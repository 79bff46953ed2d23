// What an emitter does to its particles: lists of modules, each of which runs over a whole batch.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "libnebula/effect/effect_spec.hpp"
#include "libnebula/sim/layout.hpp"

namespace nebula {

// An emitter's own motion, which its newborns take over.
struct Body {
    Vec3 position;
    Vec3 velocity;
    Vec3 acceleration;
    Vec3 rotation;
    double inherited_scale = 1;
    double radius = value_at_birth(Channel::radius);
};

using SpawnModule = std::function<void(const Batch& newborns, const Body& emitter)>;

// The browser visits an emitter's particles newest first, and some behaviours keep a clock that advances
// with each visit. plan() works that out ahead, so that batches can then run in any order, on any thread.
struct UpdateModule {
    std::function<void(const Batch& batch)> run;
    std::function<void(std::size_t particles)> plan;  // optional
    std::function<void()> begin_step;  // optional, and is called even when there are no particles
};

struct Program {
    Layout layout;
    std::vector<SpawnModule> spawn;
    std::vector<UpdateModule> update;
    // Fades that are functions of age alone, and that nothing in a step reads. They run only for a record.
    std::vector<UpdateModule> look;
    // Batches must run on one thread, newest first.
    bool is_sequential = false;
    bool has_costly_update = false;
    // The update modules age and move the particles. Otherwise that is done around them, as three-nebula
    // does.
    bool integrates_itself = false;
};

// More modules may be added to the result before its layout is finished.
Program compile_particles(const EmitterSpec& spec, double dt);

// For emitterBehaviours, which treat the emitter itself as one particle.
Program compile_body(const EmitterSpec& spec, double dt);

}  // namespace nebula
