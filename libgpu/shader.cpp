#include "libgpu/shader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace nebula::gpu {
namespace {

constexpr std::string_view kShell = R"(
struct Particle {
    position: vec2f, velocity: vec2f, scale: vec2f,
    degrees: f32, spin: f32, age: f32, life: f32,
    colour: u32, corners: u32, steps_left: u32, death_index: u32,
}
struct Birth { particle: Particle, slot: u32, origin: u32 }
struct Instance { position: vec2f, scale: vec2f, degrees: f32, colour: u32, uv_min: vec2f, uv_max: vec2f }
struct Clock { whole: vec2i, fraction: vec2f }
struct Frame { dt: f32, step: u32, births: u32, slots: u32, stamp: u32, @align(16) clocks: array<Clock, CLOCKS> }

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> tables: array<f32>;
@group(0) @binding(2) var<storage, read_write> births: array<Birth>;
@group(0) @binding(3) var<storage, read_write> origins: array<vec2f>;
// 0 for a free slot, and otherwise the stamp of the dispatch that filled it.
@group(0) @binding(4) var<storage, read_write> alive: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(6) var<storage, read_write> instances: array<Instance>;
@group(0) @binding(7) var<storage, read_write> death_positions: array<vec2f>;
@group(0) @binding(8) var<storage, read_write> reached: array<atomic<u32>, 5>;

// Few particles set a record, so few write.
fn raise(part: u32, value: u32) {
    if (value > atomicLoad(&reached[part])) { atomicMax(&reached[part], value); }
}

// It goes by the bits, since a compiler may assume that every float is finite.
fn note_position(position: vec2f) {
    let bits = bitcast<vec2u>(position);
    if (any((bits & vec2(0x7f800000u)) == vec2(0x7f800000u))) {
        raise(4u, ~frame.step);
        return;
    }
    let ordered = select(bits | vec2(0x80000000u), ~bits, bits >= vec2(0x80000000u));
    raise(0u, ~ordered.x);
    raise(1u, ~ordered.y);
    raise(2u, ordered.x);
    raise(3u, ordered.y);
}

fn stepped(before: Particle) -> Particle {
    var p = before;
    p.position += p.velocity * frame.dt;
    p.degrees += p.spin * frame.dt;
    p.age += frame.dt;
    p.steps_left -= 1u;
    note_position(p.position);
    return with_modules(p, before.age);
}

// The first threads each bring a newborn to its slot. The rest each have a slot, and pass over one that is
// free or is being filled.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let thread = id.y * groups.x * WORKGROUP_SIZE + id.x;
    var slot = thread - frame.births;
    var p: Particle;
    if (thread < frame.births) {
        let birth = births[thread];
        slot = birth.slot;
        p = birth.particle;
        if (birth.origin != NO_ORIGIN) { p.position += origins[birth.origin]; }
        atomicStore(&alive[slot], frame.stamp);
    } else {
        if (slot >= frame.slots) { return; }
        let stamp = atomicLoad(&alive[slot]);
        if (stamp == 0u || stamp == frame.stamp) { return; }
        p = particles[slot];
    }
    let born = p;
    if (frame.step != 0u) { p = stepped(p); }
    if (p.steps_left == 0u) {
        atomicStore(&alive[slot], 0u);
        instances[slot] = Instance();
        if (p.death_index < arrayLength(&death_positions)) { death_positions[p.death_index] = p.position; }
        return;
    }
    let uv = p.corners;
    instances[slot] = Instance(p.position, p.scale, p.degrees, p.colour, vec2(tables[uv], tables[uv + 1u]),
                               vec2(tables[uv + 2u], tables[uv + 3u]));
    // Each step works these out afresh, from their values at birth.
    p.scale = born.scale;
    p.colour = born.colour;
    particles[slot] = p;
}
)";

}  // namespace

float from_ordered_bits(std::uint32_t bits) {
    constexpr std::uint32_t kSign = 0x80000000;
    return std::bit_cast<float>(bits >= kSign ? bits ^ kSign : ~bits);
}

std::string compose_shader(const modules::WgslRules& rules) {
    return fmt::format(R"(
const WORKGROUP_SIZE = {}u;
const NO_ORIGIN = {}u;
const CLOCKS = {};
{}{}
fn with_modules(born: Particle, age_before: f32) -> Particle {{
    var p = born;
    {}
    return p;
}})",
                       kWorkgroupSize, kNoOrigin, std::max<std::size_t>(rules.clock_speeds.size(), 1), kShell,
                       rules.functions, rules.body);
}

}  // namespace nebula::gpu
