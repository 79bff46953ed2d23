// The choice between the CPU and a GPU, for an effect's modules emitters. They go together, since one may
// spawn into another.
#pragma once

#include <optional>

#include "libgpu/device.hpp"
#include "libnebula/sim/offload.hpp"

namespace nebula::gpu {

// What a run does besides stepping.
struct Outputs {
    bool pictures = false;
    bool sound = false;
};

struct Choice {
    std::optional<Adapter> adapter;  // absent for the CPU
    std::string reason;
    std::unique_ptr<Offload> offload;  // null for the CPU; it must outlive the simulations that use it
};

// Throws gpu-unsupported or gpu-unavailable.
Choice insist_on_gpu(const EffectSpec& effect, Outputs outputs);

// Takes a GPU only if it is a real one, and the effect suits it.
Choice weigh_backends(const EffectSpec& effect, double dt, Outputs outputs);

}  // namespace nebula::gpu
