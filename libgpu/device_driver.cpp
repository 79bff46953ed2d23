#include "libgpu/device_driver.hpp"

namespace nebula::gpu {

DeviceDriver::DeviceDriver(Device& device, const modules::ModulesEmitter& spec, std::uint32_t seed,
                           const Simulation& simulation)
    : ModulesDriver(spec, seed),
      particles_(device, spec, simulation.nodes()[spec.index].instances[0], simulation.dt()) {}

void DeviceDriver::make_particles(const Node& /*node*/, Emitter& emitter, const Births& births) {
    particles_.admit(births, static_cast<std::uint64_t>(emitter.spawned), parent_);
    emitter.spawned += static_cast<std::int64_t>(births.count);
}

void DeviceDriver::advance(Simulation& simulation, Emitter& /*emitter*/) {
    const std::uint32_t deaths = particles_.advance();
    for (std::uint32_t death = 0; death < deaths && !death_modules_.empty(); ++death) {
        for (const DeathModule& module : death_modules_)
            spawn_children(simulation, std::get<DeathSpawner>(module), death);
    }
    simulation.count_deaths(spec_, deaths);
}

void DeviceDriver::spawn_children(Simulation& simulation, const DeathSpawner& spawner, std::uint32_t death) {
    const modules::ModulesEmitter& target = *spawner.link.target;
    auto& driver = static_cast<DeviceDriver&>(simulation.driver_of(target));
    driver.parent_ = {&particles_, death};
    simulation.spawn(simulation.node(target).instances[0], spawner.link.births, spawner.source.recipe(), {});
    driver.parent_.reset();
}

void DeviceDriver::for_each_batch(const Node& node, const Emitter& /*emitter*/,
                                  const BatchFunction& visit) const {
    particles_.for_each_batch(*node.program.layout, visit);
}

void DeviceDriver::fill_instances(const Simulation& simulation, std::vector<Instance>& instances) const {
    const bool is_posed = spec_.pose.faces_velocity || spec_.pose.frames_in_life > 0;
    if (is_posed) return ModulesDriver::fill_instances(simulation, instances);
    particles_.fill_instances(instances);
}

void DeviceDriver::add_bounds(Bounds& bounds) const {
    bounds.include(particles_.reach().bounds);
}

void DeviceDriver::add_warnings(Diagnostics& warnings) const {
    if (const auto step = particles_.reach().first_step_not_finite)
        warnings.push_back(positions_lost(spec_, *step));
}

// A dispatch takes about as long as this many particles do on the CPU.
std::uint64_t DeviceDriver::extra_cost() const {
    return 20'000;
}

}  // namespace nebula::gpu
