// The choice between the CPU and a GPU, for an effect's emitters of the kind "modules". They go together,
// since one may spawn into another. Only the CPU gives the same digests on every machine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "nebula/effect.hpp"
#include "nebula/system.hpp"

namespace nebula::gpu {

enum class Backend : std::uint8_t {
    cpu,
    gpu,
    automatic,  // a GPU only if it is a real one, and the effect suits it
};

// What the runs will make besides particles. Trails and sounds need every step's positions on the CPU.
struct Outputs {
    bool pictures = false;
    bool sound = false;
};

struct BackendOptions {
    Backend backend = Backend::automatic;
    double dt = SystemOptions().dt;
    Outputs outputs;
};

struct Adapter {
    std::string name;
    bool is_hardware = false;
    std::uint64_t most_buffer_bytes = 0;
};

struct Choice {
    std::optional<Adapter> adapter;  // absent for the CPU
    std::string reason;
    // For SystemOptions::offload, and null for the CPU. It must outlive the runs that use it, and serves one
    // thread at a time.
    std::shared_ptr<Offload> offload;
};

// Opens the device that it chooses. Only Backend::gpu throws Error: gpu-unsupported or gpu-unavailable.
Choice choose_backend(const Effect& effect, const BackendOptions& options = {});

}  // namespace nebula::gpu
