#include "libgpu/device_particles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libnebula/core/arithmetic.hpp"
#include "libnebula/core/errors.hpp"
#include "libnebula/core/exact_math.hpp"
#include "libnebula/kinds/modules/channels.hpp"
#include "libnebula/kinds/modules/instance_buffer.hpp"
#include "libnebula/sim/random.hpp"
#include "libnebula/sim/steering.hpp"

namespace nebula::gpu {
namespace {

using namespace modules;

// A dispatch may be only 65,535 workgroups wide, so it has rows.
constexpr std::uint32_t kWorkgroupsPerRow = 1024;
constexpr std::size_t kWord = sizeof(std::uint32_t);

WgslRules compose_wgsl(const ModulesEmitter& emitter, double dt) {
    WgslComposer composer(dt);
    for (const Update& update : emitter.update) composer.add_block(rule_of(update)->wgsl(composer));
    return std::move(composer).finish();
}

Float2 narrowed(Vec3 point) {
    return {static_cast<float>(exact::to_float(point.x)), static_cast<float>(exact::to_float(point.y))};
}

}  // namespace

std::uint64_t most_particles_on(const Adapter& adapter) {
    constexpr std::uint64_t kMostTallied = std::uint64_t{1} << 6 * (kTallyLevels + 1);
    return std::min(adapter.most_buffer_bytes / sizeof(Particle), kMostTallied);
}

DeviceParticles::DeviceParticles(Device& device, const ModulesEmitter& spec, const Emitter& emitter,
                                 double dt)
    : device_(device),
      spec_(spec),
      dt_(dt),
      seed_hash_(particle_seed_prefix(emitter.seed).value()),
      ages_(dt),
      spawners_(describe_spawners(spec, ages_)) {
    const WgslRules rules = compose_wgsl(spec, dt);
    const std::vector<AgeRun> age_runs = describe_ages(ages_);
    const std::size_t first_corners = upload_tables(rules.tables);
    pipeline_ = device.compile(
        compose_shader(rules, {age_runs.size(), spawners_.size(), spec.sheet.frames.size(), first_corners}));
    upload_spawners(age_runs);
    for (const double speed : rules.clock_speeds) clocks_.push_back({speed});
    frame_ = device.allocate(sizeof(Frame) + (clocks_.size() + 1) * sizeof(WgslClock), Device::Use::uniform);
    counter_words_.reserve(sizeof(Counters) / kWord);
}

std::size_t DeviceParticles::upload_tables(std::vector<float> tables) {
    const std::size_t first_corners = tables.size();
    for (std::size_t frame = 0; frame < std::max<std::size_t>(spec_.sheet.frames.size(), 1); ++frame) {
        for (const float part : frame_corners(spec_.sheet, static_cast<double>(frame)))
            tables.push_back(part);
    }
    tables_ = device_.allocate(std::span(tables).size_bytes(), Device::Use::storage);
    device_.write(tables_, 0, std::as_bytes(std::span(tables)));
    return first_corners;
}

void DeviceParticles::upload_spawners(std::span<const AgeRun> age_runs) {
    cohorts_offset_ = age_runs.size_bytes() + std::span(spawners_).size_bytes();
    // With room for a few cohorts, since the binding must hold at least one.
    birth_words_.reserve((cohorts_offset_ + 4 * sizeof(Cohort)) / kWord);
    device_.write(birth_words_.buffer(), 0, std::as_bytes(age_runs));
    device_.write(birth_words_.buffer(), age_runs.size_bytes(), std::as_bytes(std::span(spawners_)));
}

void DeviceParticles::admit(const Births& births, std::uint64_t first_spawn,
                            const std::optional<DeathEvent>& parent) {
    check_room(births.count);
    const Placement placement = births.placement != nullptr ? in_plane(*births.placement) : Placement();
    cohorts_.push_back({.first = births_,
                        .spawner = static_cast<std::uint32_t>(births.recipe.number),
                        .first_spawn_billions = static_cast<std::uint32_t>(first_spawn / kBillion),
                        .first_spawn_rest = static_cast<std::uint32_t>(first_spawn % kBillion),
                        .turn = narrowed(rotated({1, 0, 0}, turn_of(placement))),
                        .shift = narrowed(placement.position),
                        .origin = parent ? origin_of(*parent) : kNoOrigin});
    births_ += static_cast<std::uint32_t>(births.count);
    const Lifespan lifespan = spawners_[births.recipe.number].lifespan;
    forecast_.book(births.count, lifespan);
    may_die_at_once_ |= lifespan.least == 1;
}

void DeviceParticles::check_room(std::uint64_t births) const {
    const Adapter& adapter = device_.adapter();
    if (births + births_ + count_ <= most_particles_on(adapter)) return;
    fail(codes::kGpuUnsupported,
         fmt::format("emitter {} has more than the {} particles that {} can hold", spec_.path,
                     most_particles_on(adapter), adapter.name),
         fmt::format("lower its capacity, or use {} cpu", option_name("backend")), spec_.pointer);
}

// A parent's last position reaches its children without leaving the device: the first of a step's births from
// one emitter copies all of that emitter's death positions.
std::uint32_t DeviceParticles::origin_of(const DeathEvent& parent) {
    const DeviceParticles& parents = *parent.emitter;
    if (std::exchange(last_parents_, &parents) != &parents) {
        first_origin_ = origin_count_;
        origin_count_ += parents.deaths_;
        origins_.reserve(origin_count_);
        device_.copy(parents.death_positions_.buffer(), origins_.buffer(), first_origin_ * sizeof(Float2),
                     parents.deaths_ * sizeof(Float2));
    }
    return static_cast<std::uint32_t>(first_origin_ + parent.index);
}

std::uint32_t DeviceParticles::advance() {
    // A step relies on the dispatch before it to have tallied its deaths.
    if (may_die_at_once_) settle_newborns();
    for (ModuleClock& clock : clocks_) clock.time += dt_ * clock.speed;
    if (const std::uint32_t census_steps = forecast_.census_wanted()) {
        step_with_census(census_steps);
    } else {
        dispatch(static_cast<std::uint32_t>(forecast_.steps() + 1), 0);
    }
    deaths_ = static_cast<std::uint32_t>(forecast_.advance());
    count_ -= deaths_;
    return deaths_;
}

void DeviceParticles::step_with_census(std::uint32_t census_steps) {
    Counters counters{};
    const std::span deaths = std::span(counters.census).first(census_steps);
    device_.write(counter_words_.buffer(), offsetof(Counters, census), std::as_bytes(deaths));
    dispatch(static_cast<std::uint32_t>(forecast_.steps() + 1), census_steps);
    const std::size_t size = offsetof(Counters, census) + deaths.size_bytes();
    device_.read(counter_words_.buffer(), std::as_writable_bytes(std::span(&counters, 1)).first(size));
    forecast_.take_census(deaths);
}

void DeviceParticles::settle_newborns() {
    if (births_ > 0) dispatch(kNoStep, 0);
}

void DeviceParticles::dispatch(std::uint32_t step, std::uint32_t census_steps) {
    if (count_ + births_ == 0) return;
    // It clears the tallies that the last dispatch read, so it is at least as large.
    const std::uint32_t own_groups = parts_in(count_ + births_, kWorkgroupSize);
    const std::uint32_t groups = std::max(own_groups, std::exchange(last_groups_, own_groups));
    const std::uint32_t rows = parts_in(groups, kWorkgroupsPerRow), columns = parts_in(groups, rows);
    reserve(count_ + births_, std::uint64_t{rows} * columns);
    device_.write(birth_words_.buffer(), cohorts_offset_, std::as_bytes(std::span(cohorts_)));
    upload_frame({static_cast<float>(dt_), step, count_, births_, static_cast<std::uint32_t>(cohorts_.size()),
                  static_cast<std::uint32_t>(dispatches_ % kTallySets), census_steps, seed_hash_});
    const std::array bindings{&std::as_const(frame_),
                              &std::as_const(tables_),
                              &birth_words_.buffer(),
                              &origins_.buffer(),
                              &particles_[dispatches_ % 2].buffer(),
                              &particles_[1 - dispatches_ % 2].buffer(),
                              &instances_.buffer(),
                              &death_positions_.buffer(),
                              &counter_words_.buffer()};
    device_.dispatch(pipeline_, bindings, columns, rows);
    ++dispatches_;

    count_ += std::exchange(births_, 0);
    cohorts_.clear();
    may_die_at_once_ = false;
    origin_count_ = 0;
    last_parents_ = nullptr;
}

void DeviceParticles::reserve(std::uint32_t particles, std::uint64_t groups) {
    birth_words_.reserve((cohorts_offset_ + std::span(cohorts_).size_bytes()) / kWord);
    counter_words_.reserve(sizeof(Counters) / kWord + groups * kTallyLevels * kTallySets);
    origins_.reserve(0);
    for (DeviceArray<Particle>& half : particles_) half.reserve(particles);
    instances_.reserve(particles);
    death_positions_.reserve(spec_.death.empty() ? 0 : particles);
}

void DeviceParticles::upload_frame(const Frame& frame) {
    std::vector<std::byte> bytes;
    const auto add = [&](const auto& part) {
        for (const std::byte byte : std::as_bytes(std::span(&part, 1))) bytes.push_back(byte);
    };
    add(frame);
    for (const ModuleClock& clock : clocks_) add(WgslClock(clock.time));
    device_.write(frame_, 0, bytes);
}

DeviceParticles::Reach DeviceParticles::reach() {
    Reached bits{};
    device_.read(counter_words_.buffer(), std::as_writable_bytes(std::span(&bits, 1)));
    Reach reach;
    if (bits.inverted_step_not_finite != 0) reach.first_step_not_finite = ~bits.inverted_step_not_finite;
    if (bits.most[0] == 0) return reach;
    reach.bounds = {
        {from_ordered_bits(~bits.inverted_least[0]), from_ordered_bits(~bits.inverted_least[1]), 0},
        {from_ordered_bits(bits.most[0]), from_ordered_bits(bits.most[1]), 0}};
    return reach;
}

void DeviceParticles::for_each_batch(const Layout& layout, const BatchFunction& visit) {
    fetch();
    const auto workspace = std::make_unique<Workspace>();
    Batch batch;
    for (std::size_t i = 0; i < kChannelCount; ++i) {
        (*workspace)[i].fill(layout.constant(static_cast<Channel>(i)));
        batch.columns[i] = (*workspace)[i].data();
    }
    for (; batch.first < count_; batch.first += kBatchSize) {
        batch.count = std::min(kBatchSize, count_ - batch.first);
        for (std::size_t i = 0; i < batch.count; ++i) unpack(batch.first + i, batch, i);
        spec_.pose.show_rotation(batch);
        spec_.pose.play_frames(batch, nullptr);
        visit(batch);
    }
}

void DeviceParticles::fill_instances(std::vector<Instance>& instances) {
    fetch();
    instances = fetched_instances_;
}

void DeviceParticles::fetch() {
    // The children of an emitter further down the file have not had a step yet.
    settle_newborns();
    if (std::exchange(fetched_after_, dispatches_) == dispatches_) return;
    fetched_particles_.resize(count_);
    fetched_instances_.resize(count_);
    device_.read(particles_[dispatches_ % 2].buffer(), std::as_writable_bytes(std::span(fetched_particles_)));
    device_.read(instances_.buffer(), std::as_writable_bytes(std::span(fetched_instances_)));
}

void DeviceParticles::unpack(std::size_t index, const Batch& batch, std::size_t i) const {
    using enum Channel;
    const Particle& particle = fetched_particles_[index];
    const Instance& instance = fetched_instances_[index];
    batch[spawn][i] = static_cast<double>(particle.spawn_billions) * kBillion + particle.spawn_rest;
    // The shader's own sum of steps rounds otherwise than the CPU's.
    batch[age][i] = ages_.after(ages_.steps_in(particle.life) - particle.steps_left);
    batch[life][i] = particle.life;
    batch[frame][i] = particle.frame;
    batch.set_vector(x, i, {instance.position[0], instance.position[1], 0});
    batch.set_vector(vx, i, {particle.velocity[0], particle.velocity[1], 0});
    batch[kDegrees][i] = instance.rotation;
    batch[kScaleX][i] = instance.scale[0];
    batch[kScaleY][i] = instance.scale[1];
    for (std::size_t part = 0; part < instance.colour.size(); ++part)
        batch[kTint[part].shown][i] = instance.colour[part] / 255.0;
}

}  // namespace nebula::gpu
