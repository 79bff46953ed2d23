// Steps the emitter tree in the browser's order, which shows wherever instances share a clock or a pool.
#pragma once

#include <deque>

#include "libnebula/sim/stepper.hpp"
#include "nebula/system.hpp"

namespace nebula {

struct DrawingOptions {
    bool follows_sprites = false;
    // Top-level emitters give birth only in these steps, though their clocks run in all. Loops are made so.
    std::uint64_t first_birth_step = 0;
    std::uint64_t last_birth_step = UINT64_MAX;
    // Optional. The newborns are the emitter's particles from `first` on, before their first step.
    std::function<void(const Emitter& emitter, std::size_t first)> on_births{};
    // All emitters take their sprites from one pool, which then numbers them as GPURenderer does its slots.
    bool shares_sprite_pool = false;
};

class Simulation {
public:
    // `effect` must outlive it. Throws when the run is sure to fail. All pointers are within the effect.
    Simulation(const EffectSpec& effect, const SystemOptions& options, const DrawingOptions& drawing = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    // After it throws, the state is that of half a step.
    void step();

    std::uint64_t steps() const { return steps_; }
    const Counts& counts() const { return counts_; }
    Bounds bounds() const;
    // Parents before their children, in file order.
    const std::deque<Node>& nodes() const { return nodes_; }
    Diagnostics warnings() const;
    // No particle is alive, and none will be born.
    bool has_ended() const;
    // An estimate, in plain particle-steps, for bounding a run with no clock.
    std::uint64_t cost_of_step() const;

private:
    Node& add_node(const EmitterSpec& spec, bool is_child);
    void add_top_level(const EmitterSpec& spec);
    void finish_node(Node& node);
    void follow_sprites(Node& node);
    void update(Emitter& emitter);
    void update_driven(std::size_t index);
    void update_detached();
    bool holds_births_back() const;
    void give_birth(Emitter& emitter, double births);
    bool give_birth(const Births& births);
    void spawn(Emitter& emitter, double births, std::span<const SpawnModule> set_up, const Body& origin);
    void advance_particles(Emitter& emitter, std::size_t births);
    void advance_remote_particles(Emitter& emitter);
    void update_riders(Emitter& emitter);
    void attach_children(Emitter& emitter, std::size_t particle);
    void release_children(Emitter& emitter, std::span<const std::uint32_t> dying);
    Emitter* start_instance(Node& node, const Emitter& parent, std::size_t particle);
    void kill(Emitter& instance);
    void release(Emitter& instance);
    void forget_particles(Emitter& emitter, std::size_t count);

    SystemOptions options_;
    DrawingOptions drawing_;
    Stepper stepper_;
    std::deque<SpritePool> sprite_pools_{1};  // the first is for the default square
    double sprites_made_ = 0;
    std::uint64_t trail_samples_ = 0;
    std::deque<Node> nodes_;
    std::vector<Emitter*> top_level_;
    std::vector<Emitter*> detached_;
    // A loop's pools start empty, so a run that holds nothing back tells it which births a full one would
    // drop.
    std::unique_ptr<Simulation> unlooped_;
    Counts counts_;
    std::uint64_t steps_ = 0;
    bool has_dropped_instances_ = false;
    Diagnostics warnings_;
};

}  // namespace nebula
