#include "libnebula/sim/stepper.hpp"

#include <algorithm>
#include <bit>

#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/offload.hpp"
#include "libnebula/sim/trails.hpp"

namespace nebula {
namespace {

// Less work than this is not worth handing to another thread.
constexpr std::size_t kParticlesPerTask = 64 * kBatchSize;
constexpr std::size_t kCostlyParticlesPerTask = 4 * kBatchSize;

std::size_t parts_in(std::size_t total, std::size_t part) {
    return (total + part - 1) / part;
}

void give_identities(const Batch& batch, Emitter& emitter) {
    const SeedHash prefix = SeedHash().number(emitter.seed).next_part();
    kernels::fill(batch[Channel::random], batch.count, 0);
    for (std::size_t i = 0; i < batch.count; ++i, ++emitter.spawned) {
        batch[Channel::spawn][i] = static_cast<double>(emitter.spawned);
        batch[Channel::random][i] = Random(SeedHash(prefix).number(emitter.spawned).value()).pack();
    }
}

void start_step(const Batch& batch, const Emitter& emitter, std::size_t first_newborn, double dt) {
    kernels::add_constant(batch[Channel::age], batch.count, dt);
    const Layout& layout = emitter.node.program.layout;
    for (const Channel channel : {Channel::ax, Channel::ay, Channel::az, Channel::dead}) {
        if (layout.storage(channel) != Layout::Storage::temporary) continue;
        kernels::fill(batch[channel], batch.count, layout.constant(channel));
    }
    if (emitter.body.acceleration == Vec3{}) return;
    for (std::size_t i = first_newborn - std::min(first_newborn, batch.first); i < batch.count; ++i) {
        batch.set_vector(Channel::ax, i, emitter.body.acceleration);
    }
}

}  // namespace

void Stepper::spawn(Emitter& emitter, std::size_t count, std::span<const SpawnModule> set_up,
                    const Body& origin) {
    const Program& program = emitter.node.program;
    emitter.particles.append(count);
    Workspace workspace;
    for (std::size_t first = emitter.particles.size() - count; first < emitter.particles.size();
         first += kBatchSize) {
        const Batch batch = emitter.particles.newborn_batch(first, workspace);
        for (const Channel channel : program.layout.stored())
            kernels::fill(batch[channel], batch.count, value_at_birth(channel));
        // Spawn modules read the radius even where it is not stored.
        kernels::fill(batch[Channel::radius], batch.count, value_at_birth(Channel::radius));
        give_identities(batch, emitter);
        for (const SpawnModule& module : set_up) module(batch, origin);
        if (emitter.node.trails) emitter.node.trails->start(batch);
    }
}

Stepper::Outcome Stepper::advance(Emitter& emitter, std::size_t births) {
    const Program& program = emitter.node.program;
    const std::size_t size = emitter.particles.size();
    for (const UpdateModule& module : program.update) {
        if (module.plan) module.plan(size);
    }
    if (size > dying_.capacity()) dying_.reserve(2 * size);
    dying_bits_.resize(parts_in(dying_.capacity(), 64));

    const std::size_t per_task = program.has_costly_update ? kCostlyParticlesPerTask : kParticlesPerTask;
    const std::size_t tasks = program.is_sequential ? 1 : std::max<std::size_t>(size / per_task, 1);
    bool is_finite = true;
    const auto run_task = [&](std::size_t task) {
        const std::size_t end = task + 1 == tasks ? size : (task + 1) * per_task;
        Bounds reached;
        const bool is_range_finite = advance_range(emitter, task * per_task, end, size - births, reached);
        const std::lock_guard lock(mutex_);
        is_finite &= is_range_finite;
        bounds_.include(reached);
    };
    if (tasks > 1) {
        threads_.for_each(tasks, run_task);
    } else {
        is_finite = advance_range(emitter, 0, size, size - births, bounds_);
    }

    dying_.clear();
    for (std::size_t word = 0; word < parts_in(size, 64); ++word) {
        for (std::uint64_t bits = dying_bits_[word]; bits != 0; bits &= bits - 1) {
            dying_.push_back(
                static_cast<std::uint32_t>(word * 64 + static_cast<std::size_t>(std::countr_zero(bits))));
        }
    }
    return {dying_, is_finite};
}

bool Stepper::advance_range(Emitter& emitter, std::size_t begin, std::size_t end, std::size_t first_newborn,
                            Bounds& reached) {
    const Program& program = emitter.node.program;
    Workspace workspace;
    bool is_finite = true;
    const std::size_t batches = parts_in(end - begin, kBatchSize);
    for (std::size_t i = 0; i < batches; ++i) {
        // Rising addresses suit the processor's prefetching, where the order is free.
        const std::size_t first = begin + (program.is_sequential ? batches - 1 - i : i) * kBatchSize;
        const Batch batch = emitter.particles.batch(first, workspace);
        if (!program.integrates_itself) start_step(batch, emitter, first_newborn, dt_);
        for (const UpdateModule& module : program.update) module.run(batch);
        const kernels::Integration step{dt_, emitter.node.damping, &dying_bits_[first / 64],
                                        !program.integrates_itself};
        is_finite &= kernels::integrate(batch, step, reached);
    }
    return is_finite;
}

void for_each_batch(const Emitter& emitter, const std::function<void(const Batch&)>& visit) {
    if (emitter.node.remote) return emitter.node.remote->for_each_batch(visit);
    Workspace workspace;
    for (std::size_t first = 0; first < emitter.particles.size(); first += kBatchSize) {
        const Batch batch = emitter.particles.batch(first, workspace);
        for (const UpdateModule& module : emitter.node.program.look) module.run(batch);
        visit(batch);
    }
}

}  // namespace nebula
