#include "libnebula/sim/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/effect/lempo.hpp"
#include "libnebula/sim/forecast.hpp"
#include "libnebula/sim/kinds/kinds.hpp"
#include "libnebula/sim/offload.hpp"
#include "libnebula/sim/trails.hpp"

namespace nebula {
namespace {

void inherit(Emitter& child, const ParticleStore& parents, std::size_t particle, bool is_new) {
    const EmitterSpec& spec = child.node.spec;
    const auto applies = [&](Inherit mode) {
        return mode == Inherit::always || (is_new && mode == Inherit::on_create);
    };
    if (applies(spec.inherit_position)) child.body.position = parents.vector(Channel::x, particle);
    if (applies(spec.inherit_rotation)) child.body.rotation = parents.vector(Channel::rx, particle);
    // A newborn's scale is 1 until its first step, so "onCreate" changes nothing.
    if (spec.inherit_scale == Inherit::always)
        child.body.inherited_scale = parents.value(Channel::scale, particle);
}

void move_body(Body& body, double dt, double damping) {
    body.position = body.position + body.velocity * dt;
    body.velocity = (body.velocity + body.acceleration * dt) * damping;
    body.acceleration = {};
}

Diagnostic positions_lost(const Node& node, std::uint64_t step) {
    return diagnose(
        codes::kNotFinite,
        fmt::format(
            "positions of emitter {} become NaN or infinite at step {}, so those particles are not drawn",
            node.spec.path, step),
        node.driver ? "look for a force or a drag that is far too strong"
                    : "look for a velocity with no theta, a mass of 0, or a zone with too few numbers",
        node.spec.pointer);
}

}  // namespace

Simulation::Simulation(const EffectSpec& effect, const SystemOptions& options, const DrawingOptions& drawing)
    : options_(options), drawing_(drawing), stepper_(options.dt, options.threads) {
    if (!(options.dt > 0) || !std::isfinite(options.dt))
        fail(codes::kUsage, "the step must be longer than 0");
    check_run(effect, options.dt, static_cast<double>(options.planned_steps) * options.dt, options.limits);
    detached_.reserve(contracts::kMaxInstances);
    for (const EmitterSpec& spec : effect.emitters) add_top_level(spec);
    const bool has_pools =
        std::any_of(nodes_.begin(), nodes_.end(), [](const Node& node) { return node.driver != nullptr; });
    if (has_pools && drawing.first_birth_step > 0) unlooped_ = std::make_unique<Simulation>(effect, options);
}

void Simulation::add_top_level(const EmitterSpec& spec) {
    const bool has_own_seed = spec.lempo && spec.lempo->seed != 0;
    const Seat seat{top_level_.size(),
                    has_own_seed ? spec.lempo->seed
                                 : emitter_seed(options_.seed, static_cast<std::int64_t>(top_level_.size())),
                    options_.dt, [this](const Births& births) { return give_birth(births); }};
    Node& node = spec.has_kind() ? nodes_.emplace_back(spec, options_.dt, false) : add_node(spec, false);
    if (spec.has_kind()) {
        node.driver = spec.lempo ? compile_lempo(node, seat) : compile_modules(node, seat);
        finish_node(node);
    }
    if (spec.modules && options_.offload != nullptr) node.remote = options_.offload->take(node, options_.dt);
    Emitter& emitter = node.acquire();
    emitter.start(seat.seed);
    emitter.body.position = spec.position;
    emitter.body.rotation = spec.rotation;
    node.set_up_body(emitter);
    top_level_.push_back(&emitter);
}

Node& Simulation::add_node(const EmitterSpec& spec, bool is_child) {
    Node& node = nodes_.emplace_back(spec, options_.dt, is_child);
    for (const EmitterSpec& child : spec.children) node.children.push_back(&add_node(child, true));
    if (!node.children.empty()) {
        node.death.emplace_back([this](Emitter& emitter, auto dying) { release_children(emitter, dying); });
    }
    if (drawing_.follows_sprites) follow_sprites(node);
    finish_node(node);
    return node;
}

void Simulation::finish_node(Node& node) {
    if (drawing_.follows_sprites && Trails::are_needed(node.spec)) {
        node.trails = std::make_shared<Trails>(node.spec, options_.dt, options_.limits, trail_samples_);
        node.program.layout.store(Channel::trail);
        node.death.emplace_back([&trails = *node.trails](const Emitter& emitter, auto dying) {
            for (const std::uint32_t particle : dying) trails.release(emitter.particles, particle);
        });
    }
    node.finish();
}

void Simulation::follow_sprites(Node& node) {
    const bool has_own =
        !drawing_.shares_sprite_pool && node.spec.sprite.source == SpriteSpec::Source::initializer;
    SpritePool& pool = has_own ? sprite_pools_.emplace_back() : sprite_pools_.front();
    node.sprites = &pool;
    node.program.layout.store(Channel::sprite);
    node.program.spawn.emplace_back([this, &pool](const Batch& batch, const Body&) {
        std::generate_n(batch[Channel::sprite], batch.count, [&] { return pool.take(sprites_made_); });
    });
    node.death.emplace_back([&pool](const Emitter& emitter, auto dying) {
        for (std::size_t i = dying.size(); i-- > 0;)
            pool.returned.push_back(emitter.particles.value(Channel::sprite, dying[i]));
    });
}

void Simulation::step() {
    ++steps_;
    if (unlooped_ && steps_ <= drawing_.last_birth_step) unlooped_->step();
    std::for_each(top_level_.rbegin(), top_level_.rend(), [&](Emitter* emitter) {
        if (!emitter->node.driver) update(*emitter);
    });
    update_detached();
    for (std::size_t i = 0; i < top_level_.size(); ++i) {
        if (top_level_[i]->node.driver) update_driven(i);
    }
    counts_.peak_particles = std::max(counts_.peak_particles, counts_.particles);
    for (Node& node : nodes_) node.peak_particles = std::max(node.peak_particles, node.live_particles);
}

Bounds Simulation::bounds() const {
    Bounds all = stepper_.bounds();
    for (const Node& node : nodes_) {
        if (node.remote) all.include(node.remote->reach().bounds);
    }
    return all;
}

Diagnostics Simulation::warnings() const {
    Diagnostics all = warnings_;
    for (const Node& node : nodes_) {
        const auto step = node.remote ? node.remote->reach().first_step_not_finite : std::nullopt;
        if (step) all.push_back(positions_lost(node, *step));
    }
    return all;
}

std::uint64_t Simulation::cost_of_step() const {
    constexpr std::uint64_t kPerEmitter = 200;
    constexpr std::uint64_t kPerCostlyParticle = 50;
    constexpr std::uint64_t kPerDispatch = 20'000;
    std::uint64_t cost = kPerEmitter * (nodes_.size() + counts_.instances);
    for (const Node& node : nodes_) {
        cost += node.live_particles * (node.program.has_costly_update ? kPerCostlyParticle : 1);
        if (node.remote) cost += kPerDispatch;
    }
    return cost;
}

bool Simulation::has_ended() const {
    const auto may_emit = [](const Emitter* emitter) {
        if (emitter->node.driver) return emitter->node.driver->may_emit();
        const EmitterSpec& spec = emitter->node.spec;
        const bool has_time = spec.is_burst ? !emitter->has_burst : emitter->age < spec.emit_seconds;
        return emitter->is_emitting && !emitter->is_dead && has_time && spec.rate.most() > 0;
    };
    return counts_.particles == 0 && counts_.instances == 0 &&
           std::none_of(top_level_.begin(), top_level_.end(), may_emit);
}

void Simulation::update(Emitter& emitter) {
    if (!emitter.is_emitting && emitter.particles.empty()) return;
    Node& node = emitter.node;
    emitter.age += options_.dt;
    emitter.is_dead |= emitter.age >= node.spec.life;
    if (emitter.is_dead && emitter.particles.empty()) {
        if (node.is_child) throw Error(child_ends_early(node.spec));
        emitter.is_emitting = false;
        return;
    }
    const std::size_t before = emitter.particles.size();
    give_birth(emitter, emitter.take_births(options_.dt));
    advance_particles(emitter, emitter.particles.size() - before);
    move_body(emitter.body, options_.dt, node.damping);
    node.apply_emitter_behaviours(emitter);
    update_riders(emitter);
}

void Simulation::update_driven(std::size_t index) {
    Emitter& emitter = *top_level_[index];
    emitter.age += options_.dt;
    struct {
        std::int64_t spawned_before;
        double most;
        bool have_fitted = true;
    } births_now{emitter.spawned, unlooped_ ? unlooped_->top_level_[index]->node.births_admitted : kEndless};
    emitter.node.driver->emit([this, &births_now](Births births) {
        if (holds_births_back()) return true;
        const auto born =
            static_cast<double>(top_level_[births.emitter]->spawned - births_now.spawned_before);
        births.count = std::min(births.count, births_now.most - born);
        const bool fit = give_birth(births);
        births_now.have_fitted &= fit;
        return fit;
    });
    emitter.node.births_admitted =
        births_now.have_fitted ? kEndless : static_cast<double>(emitter.spawned - births_now.spawned_before);
    for (const UpdateModule& module : emitter.node.program.update) {
        if (module.begin_step) module.begin_step();
    }
    emitter.node.remote ? advance_remote_particles(emitter) : advance_particles(emitter, 0);
}

// An instance that is detached during this loop waits for the next step.
void Simulation::update_detached() {
    for (std::size_t i = detached_.size(); i-- > 0;) {
        Emitter& instance = *detached_[i];
        update(instance);
        if (!instance.particles.empty()) continue;
        detached_[i] = nullptr;
        release(instance);
    }
    std::erase(detached_, nullptr);
}

bool Simulation::holds_births_back() const {
    return steps_ < drawing_.first_birth_step || steps_ > drawing_.last_birth_step;
}

void Simulation::give_birth(Emitter& emitter, double births) {
    if (!emitter.node.is_child && holds_births_back()) return;
    const std::size_t first = emitter.particles.size();
    spawn(emitter, births, emitter.node.program.spawn, emitter.body);
    if (emitter.node.children.empty()) return;
    for (std::size_t i = first; i < emitter.particles.size(); ++i) attach_children(emitter, i);
}

bool Simulation::give_birth(const Births& births) {
    Emitter& emitter = *top_level_[births.emitter];
    const double room =
        most_particles(emitter.node.spec, options_.dt) - static_cast<double>(emitter.node.live_particles);
    spawn(emitter, std::min(births.count, room), births.set_up, {births.origin});
    if (emitter.node.remote && !emitter.particles.empty()) {
        emitter.node.remote->admit(emitter.particles, births.grave);
        emitter.particles.clear();
    }
    return births.count <= room;
}

void Simulation::spawn(Emitter& emitter, double births, std::span<const SpawnModule> set_up,
                       const Body& origin) {
    Node& node = emitter.node;
    if (!(births > 0)) return;
    if (static_cast<double>(counts_.particles) + births > static_cast<double>(options_.limits.particles)) {
        Diagnostic refusal = limit_exceeded(contracts::kParticlesLimit, options_.limits,
                                            fmt::format("there are too many particles at step {}", steps_));
        refusal.pointer = node.spec.pointer + (node.spec.modules ? "/capacity"
                                               : node.spec.lempo ? ""
                                                                 : "/rate");
        throw Error(std::move(refusal));
    }
    const auto count = static_cast<std::size_t>(births);
    Stepper::spawn(emitter, count, set_up, origin);
    counts_.particles += count;
    node.live_particles += count;
    node.total_spawned += count;
    if (drawing_.on_births) drawing_.on_births(emitter, emitter.particles.size() - count);
}

void Simulation::advance_particles(Emitter& emitter, std::size_t births) {
    if (emitter.particles.empty()) return;
    Node& node = emitter.node;
    const Stepper::Outcome outcome = stepper_.advance(emitter, births);
    if (!outcome.is_finite && !std::exchange(node.has_lost_positions, true))
        warnings_.push_back(positions_lost(node, steps_));
    if (node.sprites != nullptr && !node.spec.sprite.has_alpha && !node.spec.sprite.has_colour) {
        node.sprites->shared_rotation = emitter.particles.value(Channel::rz, 0);
    }
    if (node.trails) node.trails->sample(emitter.particles);
    if (outcome.dying.empty()) return;
    for (const DeathModule& module : node.death) module(emitter, outcome.dying);
    emitter.particles.remove(outcome.dying);
    forget_particles(emitter, outcome.dying.size());
}

void Simulation::advance_remote_particles(Emitter& emitter) {
    const std::span<const std::uint32_t> graves = emitter.node.remote->advance();
    for (const DeathModule& module : emitter.node.death) module(emitter, graves);
    forget_particles(emitter, graves.size());
}

void Simulation::update_riders(Emitter& emitter) {
    for (const Emitter::Rider& rider : emitter.riders) {
        inherit(*rider.instance, emitter.particles, emitter.index_of_spawn(rider.parent_spawn), false);
        update(*rider.instance);
    }
}

void Simulation::attach_children(Emitter& emitter, std::size_t particle) {
    for (Node* child : emitter.node.children) {
        if (child->spec.trigger != Trigger::spawn) continue;
        if (Emitter* instance = start_instance(*child, emitter, particle)) {
            inherit(*instance, emitter.particles, particle, true);
            emitter.riders.push_back({emitter.particles.value(Channel::spawn, particle), instance});
        }
    }
}

// Newest first, each dying particle starts its death children and then lets go of its riders.
void Simulation::release_children(Emitter& emitter, std::span<const std::uint32_t> dying) {
    std::for_each(dying.rbegin(), dying.rend(), [&](std::uint32_t particle) {
        for (Node* child : emitter.node.children) {
            Emitter* instance =
                child->spec.trigger == Trigger::death ? start_instance(*child, emitter, particle) : nullptr;
            if (instance == nullptr) continue;
            instance->body.position = emitter.particles.vector(Channel::x, particle);
            detached_.push_back(instance);
        }
        const double spawn = emitter.particles.value(Channel::spawn, particle);
        auto rider =
            std::partition_point(emitter.riders.begin(), emitter.riders.end(),
                                 [&](const Emitter::Rider& other) { return other.parent_spawn < spawn; });
        for (; rider != emitter.riders.end() && rider->parent_spawn == spawn; ++rider) {
            Emitter& orphan = *std::exchange(rider->instance, nullptr);
            orphan.is_emitting = false;
            orphan.node.spec.dies_with_parent ? kill(orphan) : detached_.push_back(&orphan);
        }
    });
    std::erase_if(emitter.riders, [](const Emitter::Rider& rider) { return rider.instance == nullptr; });
}

Emitter* Simulation::start_instance(Node& node, const Emitter& parent, std::size_t particle) {
    if (counts_.instances >= contracts::kMaxInstances) {
        if (!std::exchange(has_dropped_instances_, true)) {
            warnings_.push_back(
                diagnose(codes::kInstanceCap,
                         fmt::format("{} child instances are alive at step {}, so new ones are dropped",
                                     contracts::kMaxInstances, steps_),
                         "emit fewer parents, or let the children end sooner", node.spec.pointer));
        }
        return nullptr;
    }
    ++(node.released.empty() ? counts_.pool_misses : counts_.pool_hits);
    ++counts_.instances;
    ++node.total_started;
    Emitter& instance = node.acquire();
    const auto spawn = static_cast<std::int64_t>(parent.particles.value(Channel::spawn, particle));
    instance.start(instance_seed(node.spec.path, parent.seed, spawn));
    return &instance;
}

// Its own riders go with it, whatever their policy, and no death children start.
void Simulation::kill(Emitter& instance) {
    for (const Emitter::Rider& rider : instance.riders) kill(*rider.instance);
    instance.riders.clear();
    for (std::size_t i = instance.particles.size(); instance.node.sprites != nullptr && i-- > 0;) {
        instance.node.sprites->returned.push_back(instance.particles.value(Channel::sprite, i));
    }
    for (std::size_t i = 0; instance.node.trails && i < instance.particles.size(); ++i)
        instance.node.trails->release(instance.particles, i);
    forget_particles(instance, instance.particles.size());
    release(instance);
}

void Simulation::release(Emitter& instance) {
    instance.particles.clear();
    instance.node.release(instance);
    --counts_.instances;
}

void Simulation::forget_particles(Emitter& emitter, std::size_t count) {
    counts_.particles -= count;
    emitter.node.live_particles -= count;
}

}  // namespace nebula
