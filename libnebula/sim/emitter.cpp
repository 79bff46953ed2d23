#include "libnebula/sim/emitter.hpp"

#include <algorithm>
#include <utility>

#include "libnebula/contracts/generated/effect_types.hpp"
#include "libnebula/core/exact_math.hpp"
#include "libnebula/sim/forecast.hpp"

namespace nebula {
namespace {

// A damping of exactly 1 is false to the browser's test, and so is no damping at all.
double damping_factor(double damping, double dt) {
    return damping == 1 ? 1 : exact::pow(1 - damping, dt / contracts::kStep);
}

// Untouched pages of a large array cost nothing, but a child may have 2,000 small ones.
std::size_t first_capacity(const EmitterSpec& spec, double dt, bool is_child) {
    return static_cast<std::size_t>(std::clamp(most_particles(spec, dt), 0.0, is_child ? 256.0 : 0x1p17));
}

}  // namespace

Emitter::Emitter(Node& of) : node(of), particles(of.program.layout, of.capacity) {
    riders.reserve(std::min(of.capacity * of.spec.children.size(), contracts::kMaxInstances));
}

void Emitter::start(std::uint32_t new_seed) {
    seed = new_seed;
    random = Random(seed);
    spawned = 0;
    age = since_emission = 0;
    interval = node.spec.rate.interval.at(random.next());
    is_emitting = true;
    has_burst = is_dead = false;
    body.position = body.rotation = {};
    body.inherited_scale = 1;
}

double Emitter::take_births(double dt) {
    // A burst is the browser's way of waiting for "long enough".
    constexpr double kBurstWait = 99999;
    const EmitterSpec& spec = node.spec;
    if (!is_emitting || is_dead ||
        (spec.is_burst ? std::exchange(has_burst, true) : age >= spec.emit_seconds))
        return 0;
    since_emission += spec.is_burst ? kBurstWait : dt;
    if (since_emission < interval) return 0;
    // Time that is left over is lost.
    since_emission = 0;
    interval = spec.rate.interval.at(random.next());
    return spec.rate.count_at(random.next());
}

std::size_t Emitter::index_of_spawn(double spawn) const {
    const double* spawns = particles.column(Channel::spawn);
    return static_cast<std::size_t>(std::lower_bound(spawns, spawns + particles.size(), spawn) - spawns);
}

Node::Node(const EmitterSpec& from, double dt, bool has_parent)
    : spec(from),
      is_child(has_parent),
      program(from.has_kind() ? Program{.integrates_itself = true} : compile_particles(from, dt)),
      damping(damping_factor(from.damping, dt)),
      capacity(first_capacity(from, dt, is_child)),
      body_program_(compile_body(from, dt)),
      body_channels_(from.emitter_behaviours.empty() ? 0 : kChannelCount) {
    // A child's instances never set up their behaviours, so a Scale gives them a radius of NaN.
    if (!body_channels_.empty()) body_channels_[index_of(Channel::base_radius)][0] = NAN;
}

void Node::finish() {
    program.layout.finish();
    if (!is_child) instances.emplace_back(*this);
}

Emitter& Node::acquire() {
    if (!released.empty()) {
        Emitter& instance = *released.back();
        released.pop_back();
        return instance;
    }
    // Spares absorb the chance highs of a steady effect, which then allocates nothing.
    if (ever_used == instances.size()) {
        const std::size_t wanted = std::min(ever_used + ever_used / 2 + 4, contracts::kMaxInstances);
        while (instances.size() < wanted) instances.emplace_back(*this);
        released.reserve(wanted);
    }
    return instances[ever_used++];
}

void Node::release(Emitter& instance) {
    instance.is_emitting = false;
    released.push_back(&instance);
}

Batch Node::body_batch(const Emitter& emitter) {
    Batch batch{0, 1, {}};
    for (std::size_t i = 0; i < kChannelCount; ++i) batch.columns[i] = body_channels_[i].data();
    batch.set_vector(Channel::x, 0, emitter.body.position);
    batch.set_vector(Channel::vx, 0, emitter.body.velocity);
    batch.set_vector(Channel::ax, 0, emitter.body.acceleration);
    batch.set_vector(Channel::rx, 0, emitter.body.rotation);
    *batch[Channel::radius] = emitter.body.radius;
    *batch[Channel::age] = emitter.age;
    *batch[Channel::life] = spec.life;
    *batch[Channel::dead] = 0;
    *batch[Channel::random] = emitter.random.pack();
    return batch;
}

void Node::set_up_body(Emitter& emitter) {
    if (body_channels_.empty()) return;
    const Batch batch = body_batch(emitter);
    // The browser draws these before it has a seed. A stream of their own leaves the emitter's as it is
    // there.
    *batch[Channel::random] = Random(~emitter.seed).pack();
    for (const SpawnModule& module : body_program_.spawn) module(batch, emitter.body);
    emitter.body.rotation = batch.vector(Channel::rx, 0);
}

void Node::apply_emitter_behaviours(Emitter& emitter) {
    if (body_program_.update.empty()) return;
    const Batch batch = body_batch(emitter);
    for (const UpdateModule& module : body_program_.update) {
        if (module.plan) module.plan(1);
        module.run(batch);
    }
    emitter.body = {batch.vector(Channel::x, 0),  batch.vector(Channel::vx, 0), batch.vector(Channel::ax, 0),
                    batch.vector(Channel::rx, 0), emitter.body.inherited_scale, *batch[Channel::radius]};
    emitter.random = Random::unpack(*batch[Channel::random]);
    emitter.is_dead |= *batch[Channel::dead] != 0;
}

}  // namespace nebula
