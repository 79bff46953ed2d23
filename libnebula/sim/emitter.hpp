// The running state of the emitter tree.
#pragma once

#include <deque>
#include <memory>

#include "libnebula/sim/driver.hpp"
#include "libnebula/sim/particle_store.hpp"
#include "libnebula/sim/program.hpp"
#include "libnebula/sim/random.hpp"
#include "libnebula/sim/sprite_pool.hpp"

namespace nebula {

struct Node;
struct Emitter;
class Trails;

// Runs once a step, on the rising indices of the particles that are about to be removed.
using DeathModule = std::function<void(Emitter& emitter, std::span<const std::uint32_t> dying)>;

// A top-level emitter, or one instance of a child.
struct Emitter {
    struct Rider {
        double parent_spawn;
        Emitter* instance;
    };

    explicit Emitter(Node& of);

    // As in the browser, a reused instance keeps the velocity that its emitterBehaviours gave it.
    void start(std::uint32_t new_seed);
    // Advances the emission clock by one step, and returns how many particles are born in it.
    double take_births(double dt);
    // Where the particle with this spawn index is now.
    std::size_t index_of_spawn(double spawn) const;

    Node& node;
    ParticleStore particles;
    Body body;
    std::vector<Rider> riders;  // the attached instances, oldest parent first
    std::uint32_t seed = 0;
    Random random;
    std::int64_t spawned = 0;
    double age = 0;
    double since_emission = 0;
    double interval = 0;
    bool is_emitting = false;
    bool has_burst = false;
    bool is_dead = false;
};

// One emitter of the effect, with what all its instances share.
struct Node {
    Node(const EmitterSpec& from, double dt, bool has_parent);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    // Call this once the program is complete, and before there are instances.
    void finish();

    // The instance that was released last, or a new one.
    Emitter& acquire();
    void release(Emitter& instance);

    // Sets up the emitterBehaviours of a top-level emitter.
    void set_up_body(Emitter& emitter);
    void apply_emitter_behaviours(Emitter& emitter);

    const EmitterSpec& spec;
    bool is_child;
    Program program;
    std::vector<DeathModule> death;
    std::unique_ptr<Driver> driver;  // only for an emitter with a kind
    double damping;                  // the factor on velocity in one step
    std::size_t capacity;            // the particles that an instance has room for at first
    std::vector<Node*> children;
    SpritePool* sprites = nullptr;   // only for drawing
    std::shared_ptr<Trails> trails;  // likewise
    // When a device has the particles. The emitter's own store is then empty.
    std::shared_ptr<RemoteParticles> remote;

    std::deque<Emitter> instances;  // live, released, and from `ever_used` on, made ahead of need
    std::size_t ever_used = 0;
    std::vector<Emitter*> released;
    std::size_t live_particles = 0;
    std::size_t peak_particles = 0;
    std::uint64_t total_spawned = 0;
    std::uint64_t total_started = 0;    // instances
    double births_admitted = kEndless;  // from its driver in the last step, if some did not fit
    bool has_lost_positions = false;

private:
    Batch body_batch(const Emitter& emitter);

    Program body_program_;
    std::vector<std::array<double, kMaxLanes>> body_channels_;
};

}  // namespace nebula
