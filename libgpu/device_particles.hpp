#pragma once

#include "libgpu/device.hpp"
#include "libnebula/kinds/modules/offload.hpp"

namespace nebula::gpu {

// For one emitter.
std::uint64_t most_particles_on(const Adapter& adapter);

// The emitter's modules must all be built-in ones. The device must outlive the result.
Cloned<modules::RemoteParticles> put_on_device(Device& device, const modules::ModulesEmitter& emitter,
                                               std::shared_ptr<const Layout> layout, double dt);

}  // namespace nebula::gpu
