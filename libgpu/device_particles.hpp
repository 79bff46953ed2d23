#pragma once

#include <optional>
#include <vector>

#include "libgpu/births.hpp"
#include "libgpu/device_array.hpp"
#include "libgpu/shader.hpp"
#include "libnebula/sim/driver.hpp"

namespace nebula::gpu {

std::uint64_t most_particles_on(const Adapter& adapter);

class DeviceParticles;

// A particle that died in the last step, when only the device knows where.
struct DeathEvent {
    const DeviceParticles* emitter;
    std::uint32_t index;  // among that emitter's deaths in the step, from the oldest
};

// One emitter's particles on a device, oldest first and with no gaps. A copy has particles of its own. The
// last three functions wait for the device, and advance() does when it needs a census.
class DeviceParticles {
public:
    struct Reach {
        Bounds bounds;
        std::optional<std::uint64_t> first_step_not_finite;
    };

    DeviceParticles(Device& device, const modules::ModulesEmitter& spec, const Emitter& emitter, double dt);

    // The device makes them in its next dispatch. With a parent, their positions are relative to where it
    // died.
    void admit(const Births& births, std::uint64_t first_spawn, const std::optional<DeathEvent>& parent);
    // Takes a step, and returns how many died in it.
    std::uint32_t advance();

    Reach reach();
    void for_each_batch(const Layout& layout, const BatchFunction& visit);
    void fill_instances(std::vector<Instance>& instances);

private:
    struct ModuleClock {
        double speed, time = 0;
    };

    // Returns where the corners of the atlas's frames start.
    std::size_t upload_tables(std::vector<float> tables);
    void upload_spawners(std::span<const AgeRun> age_runs);
    void check_room(std::uint64_t births) const;
    std::uint32_t origin_of(const DeathEvent& parent);
    void step_with_census(std::uint32_t census_steps);
    void settle_newborns();
    void dispatch(std::uint32_t step, std::uint32_t census_steps);
    void upload_frame(const Frame& frame);
    void reserve(std::uint32_t particles, std::uint64_t groups);
    void fetch();
    void unpack(std::size_t index, const Batch& batch, std::size_t i) const;

    Device& device_;
    const modules::ModulesEmitter& spec_;
    double dt_;
    std::uint32_t seed_hash_;
    Ages ages_;
    std::vector<DeviceSpawner> spawners_;
    std::vector<ModuleClock> clocks_;
    DeathForecast forecast_;
    std::uint32_t count_ = 0;   // on the device
    std::uint32_t deaths_ = 0;  // in the last step

    // For the next dispatch.
    std::vector<Cohort> cohorts_;
    std::uint32_t births_ = 0;
    bool may_die_at_once_ = false;
    const DeviceParticles* last_parents_ = nullptr;
    std::size_t first_origin_ = 0, origin_count_ = 0;

    Device::Pipeline pipeline_;
    std::uint64_t dispatches_ = 0;
    std::uint32_t last_groups_ = 0;
    // Copies share these: the first is written before each dispatch, and the second never changes.
    Buffer frame_, tables_;
    DeviceArray<std::uint32_t> birth_words_{device_};  // the shader's Births
    std::size_t cohorts_offset_ = 0;
    DeviceArray<std::uint32_t> counter_words_{device_};
    // A dispatch reads one and writes the other.
    std::array<DeviceArray<Particle>, 2> particles_{DeviceArray<Particle>(device_),
                                                    DeviceArray<Particle>(device_)};
    DeviceArray<Instance> instances_{device_};
    DeviceArray<Float2> death_positions_{device_}, origins_{device_};

    std::uint64_t fetched_after_ = 0;  // dispatches
    std::vector<Particle> fetched_particles_;
    std::vector<Instance> fetched_instances_;
};

}  // namespace nebula::gpu
