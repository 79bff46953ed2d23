#include "libnebula/kinds/classic/body.hpp"

#include "libnebula/kinds/classic/program.hpp"

#include <cmath>

namespace nebula::classic {

Body::Body(const ClassicEmitter& spec, double dt)
    : life_(spec.life),
      dt_(dt),
      damping_(damping_factor(spec, dt)),
      program_(compile_body(spec, dt)),
      channels_(spec.emitter_behaviours.empty() ? 0 : kChannelCount) {
    // A child's instances never set up their behaviours, so a Scale gives them a radius of NaN.
    if (!channels_.empty()) channels_[index_of(kBaseRadius)][0] = std::nan("");
}

Batch Body::to_batch(const Emitter& emitter, const EmitterState& state) {
    Batch batch{0, 1, {}};
    for (std::size_t i = 0; i < kChannelCount; ++i) batch.columns[i] = channels_[i].data();
    batch.set_vector(Channel::x, 0, emitter.origin.position);
    batch.set_vector(Channel::vx, 0, emitter.origin.velocity);
    batch.set_vector(Channel::ax, 0, state.acceleration);
    batch.set_vector(Channel::rx, 0, emitter.origin.rotation);
    *batch[Channel::radius] = state.radius;
    *batch[Channel::age] = state.age;
    *batch[Channel::life] = life_;
    *batch[Channel::dead] = 0;
    *batch[Channel::random] = state.random.pack();
    return batch;
}

void Body::set_up(Emitter& emitter, const EmitterState& state) {
    if (channels_.empty()) return;
    const Batch batch = to_batch(emitter, state);
    // The browser draws these before it has a seed. A stream of their own leaves the emitter's as it is
    // there.
    *batch[Channel::random] = Random(~emitter.seed).pack();
    for (const SpawnModule& module : program_.spawn) module(batch, emitter.origin);
    emitter.origin.rotation = batch.vector(Channel::rx, 0);
}

void Body::step(Emitter& emitter, EmitterState& state) {
    Origin& origin = emitter.origin;
    origin.position = origin.position + origin.velocity * dt_;
    origin.velocity = (origin.velocity + state.acceleration * dt_) * damping_;
    state.acceleration = {};
    if (program_.update.empty()) return;

    const Batch batch = to_batch(emitter, state);
    for (Cloned<UpdateModule>& module : program_.update) {
        module->begin_step(1);
        module->run(batch);
    }
    origin.position = batch.vector(Channel::x, 0);
    origin.velocity = batch.vector(Channel::vx, 0);
    origin.rotation = batch.vector(Channel::rx, 0);
    state.acceleration = batch.vector(Channel::ax, 0);
    state.radius = *batch[Channel::radius];
    state.random = Random::unpack(*batch[Channel::random]);
    state.is_dead |= *batch[Channel::dead] != 0;
}

}  // namespace nebula::classic
