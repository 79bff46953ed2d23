// An emitter's one shader, and the structs that it shares with the CPU.
#pragma once

#include "libnebula/kinds/modules/wgsl.hpp"

namespace nebula::gpu {

inline constexpr std::uint32_t kWorkgroupSize = 64;
inline constexpr std::uint32_t kNoOrigin = UINT32_MAX;

using Float2 = std::array<float, 2>;

struct Particle {
    Float2 position, velocity, scale;
    float degrees, spin, age, life;
    std::array<std::uint8_t, 4> colour;
    std::uint32_t corners;  // where its atlas frame is in the tables
    std::uint32_t steps_left, death_index;
};
static_assert(sizeof(Particle) == 56);

struct Birth {
    Particle particle;
    std::uint32_t slot, origin;
};

// The uniforms of a dispatch. The clocks follow.
struct Frame {
    float dt;
    std::uint32_t step;  // 0 only settles the newborns into their slots
    std::uint32_t births, slots;
    std::uint32_t stamp;  // never 0, and not that of an earlier dispatch
    std::array<std::uint32_t, 3> padding;
};

// Each part is a maximum that starts at 0, so the least values are kept with their bits inverted.
struct Reached {
    std::array<std::uint32_t, 2> inverted_least, most;
    std::uint32_t inverted_step_not_finite;
};

// The coordinate behind one of Reached's.
float from_ordered_bits(std::uint32_t bits);

std::string compose_shader(const modules::WgslRules& rules);

}  // namespace nebula::gpu
