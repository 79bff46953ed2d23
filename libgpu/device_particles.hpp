#pragma once

#include "libgpu/device.hpp"
#include "libnebula/sim/offload.hpp"

namespace nebula::gpu {

// For one emitter.
std::uint64_t most_particles_on(const Adapter& adapter);

// The node's modules must all be built-in ones. The device must outlive the result.
std::unique_ptr<RemoteParticles> put_on_device(Device& device, const Node& node, double dt);

}  // namespace nebula::gpu
