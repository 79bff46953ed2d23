#include "libnebula/kinds/modules/driver.hpp"

namespace nebula::modules {

void DeviceDriver::hand_over(Emitter& emitter, const DeathEvent& parent) {
    if (emitter.particles.empty()) return;
    particles_->admit(emitter.particles, parent);
    emitter.particles.clear();
}

void DeviceDriver::advance(Simulation& simulation, Emitter& /*emitter*/) {
    const std::size_t deaths = particles_->advance();
    for (std::uint32_t death = 0; death < deaths && !death_modules_.empty(); ++death) {
        for (const DeathModule& module : death_modules_) {
            const auto& [link, source] = std::get<DeathSpawner>(module);
            Emitter& target = simulation.node(*link.target).instances[0];
            simulation.spawn(target, link.births, source.set_up(), {});
            static_cast<DeviceDriver&>(simulation.driver_of(*link.target))
                .hand_over(target, {&*particles_, death});
        }
    }
    simulation.count_deaths(spec_, deaths);
}

void DeviceDriver::for_each_batch(const Node& /*node*/, const Emitter& /*emitter*/,
                                  const BatchFunction& visit) const {
    particles_->for_each_batch(visit);
}

void DeviceDriver::fill_instances(const Simulation& simulation, std::vector<Instance>& instances) const {
    const bool is_posed = spec_.pose.faces_velocity || spec_.pose.frames_in_life > 0;
    if (is_posed) return ModulesDriver::fill_instances(simulation, instances);
    particles_->fill_instances(instances);
}

void DeviceDriver::add_bounds(Bounds& bounds) const {
    bounds.include(particles_->reach().bounds);
}

void DeviceDriver::add_warnings(Diagnostics& warnings) const {
    if (const auto step = particles_->reach().first_step_not_finite)
        warnings.push_back(positions_lost(spec_, *step));
}

// A dispatch takes about as long as this many particles do on the CPU.
std::uint64_t DeviceDriver::extra_cost() const {
    return 20'000;
}

}  // namespace nebula::modules
