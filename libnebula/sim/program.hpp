// What an emitter does to its particles: lists of modules, each of which runs over a whole batch.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "libnebula/core/cloned.hpp"
#include "libnebula/sim/layout.hpp"

namespace nebula {

// Where an emitter is and how it moves, which its newborns take over.
struct Origin {
    Vec3 position;
    Vec3 velocity;
    Vec3 rotation;
    double scale = 1;
    double lift = 0;  // see Channel::lift
};

// A copy of a run copies its modules, so a module keeps its state by value, and points only into the effect.
using SpawnModule = std::function<void(const Batch& newborns, const Origin& origin)>;
using BatchFunction = std::function<void(const Batch& batch)>;

// One of an emitter's ways of setting up newborns.
struct Recipe {
    std::span<const SpawnModule> modules;
    std::size_t number = 0;  // among the emitter's, for a driver that makes particles without the modules
};

class UpdateModule {
public:
    virtual ~UpdateModule() = default;

    // A module with a clock advances it here, so that batches can then run in any order, on any thread.
    virtual void begin_step(std::size_t /*particles*/) {}
    virtual void run(const Batch& batch) = 0;
};

// The stepper ages the particles before the update modules, and afterwards moves them by their velocity and
// acceleration.
struct Inertia {
    double damping = 1;  // the factor on velocity in one step
};

struct Program {
    // For a module that has no state.
    template <typename Function>
    void add_update(Function function) {
        struct Stateless : UpdateModule {
            explicit Stateless(Function from) : apply(std::move(from)) {}
            void run(const Batch& batch) override { apply(batch); }

            Function apply;
        };
        update.emplace_back(Stateless(std::move(function)));
    }

    std::shared_ptr<Layout> layout = std::make_shared<Layout>();
    std::vector<SpawnModule> spawn;
    std::vector<Cloned<UpdateModule>> update;
    // Fades that nothing in a step reads. They run only when a record or a picture is asked for.
    std::vector<BatchFunction> appearance;
    // Without it, the update modules age and move the particles themselves.
    std::optional<Inertia> inertia;
    // The vector that says where a newborn is going, which turns with the effect.
    Channel heading = Channel::vx;
    // Batches must run on one thread, newest first.
    bool is_sequential = false;
    bool has_costly_update = false;
};

}  // namespace nebula
