// The two ways in which choose_backend() can come to a GPU. Pointers are within the effect.
#pragma once

#include "libgpu/device.hpp"
#include "libnebula/kinds/effect_spec.hpp"
#include "nebula/gpu.hpp"

namespace nebula::gpu {

// Throws gpu-unsupported or gpu-unavailable.
Choice insist_on_gpu(const EffectSpec& effect, Outputs outputs);

// Takes a GPU only if it is a real one, and the effect suits it.
Choice weigh_backends(const EffectSpec& effect, double dt, Outputs outputs);

}  // namespace nebula::gpu
