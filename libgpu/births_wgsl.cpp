// The shader's side of births.hpp.
#include "libgpu/births.hpp"

namespace nebula::gpu {
namespace {

constexpr std::string_view kBirthsWgsl = R"(
const LINE = 1u;
const EDGE = 2u;
const CONE = 3u;
const CIRCLE = 4u;
const BILLION = 1000000000u;

struct Shape { parts: array<Wide, 4>, exponents: vec2i, kind: u32, draws: u32 }
struct Spawner { shapes: array<Shape, 7>, least_steps: u32, most_steps: u32, colour: u32 }
struct AgeRun { first_step: u32, age: f32, increment: f32, padding: u32 }
struct Cohort { first: u32, spawner: u32, first_spawn: vec2u, turn: vec2f, shift: vec2f, origin: u32 }
struct Births { ages: array<AgeRun, AGE_RUNS>, spawners: array<Spawner, SPAWNERS>, cohorts: array<Cohort> }
struct WidePoint { x: Wide, y: Wide }

// SeedHash::number(), with zeros in front as far as the digit that is worth `first_place`.
fn hash_digits(before: u32, number: u32, first_place: u32) -> u32 {
    var hash = before;
    for (var place = BILLION; place > 0u; place /= 10u) {
        if (place <= max(number, first_place)) { hash = (hash ^ (48u + number / place % 10u)) * 16777619u; }
    }
    return hash;
}

fn seed_of(spawn: vec2u) -> u32 {
    return hash_digits(hash_digits(frame.seed_hash, spawn.x, 0u), spawn.y, select(1u, BILLION / 10u, spawn.x > 0u));
}

// Random::next(), as a fraction. A value that is fixed takes no draw.
fn next_draw(state: ptr<function, u32>, is_taken: u32) -> u32 {
    *state += 0x6d2b79f5u * is_taken;
    var t = (*state ^ (*state >> 15u)) * (*state | 1u);
    t ^= t + (t ^ (t >> 7u)) * (t | 61u);
    return t ^ (t >> 14u);
}

// With the two roundings that doubles give it.
fn along(start: Wide, extent: Wide, draw: u32) -> Wide {
    return rounded(plus(start, rounded(scaled(extent, draw), 53)), 53);
}

// around_rectangle()
fn on_edge(extent: WidePoint, draw: u32) -> WidePoint {
    let width = magnitude(extent.x);
    let height = magnitude(extent.y);
    let half = plus(width, height);
    let way = scaled(plus(half, half), draw);
    let way_back = minus(way, half);
    let x = minus(clamped_to(way, width), clamped_to(way_back, width));
    let y = minus(clamped_to(minus(way, width), height), clamped_to(minus(way_back, width), height));
    return WidePoint(negated_if(x, is_negative(extent.x)), negated_if(y, is_negative(extent.y)));
}

fn towards(turn: u32, distance: Wide) -> WidePoint {
    return WidePoint(times_cosine(distance, turn), times_cosine(distance, turn - 0x40000000u));
}

fn point_in(shape: Shape, first: u32, second: u32) -> WidePoint {
    let parts = shape.parts;
    if (shape.kind == EDGE) {
        let offset = on_edge(WidePoint(parts[1], parts[3]), first);
        return WidePoint(plus(parts[0], offset.x), plus(parts[2], offset.y));
    }
    if (shape.kind == CIRCLE) {
        let within = scaled(parts[2], root_of_fraction(second));
        let offset = towards(first, select(parts[2], within, shape.draws >= 2u));
        return WidePoint(plus(parts[0], offset.x), plus(parts[1], offset.y));
    }
    let x = along(parts[0], parts[1], first);
    let y = along(parts[2], parts[3], select(second, first, shape.kind == LINE));
    if (shape.kind == CONE) { return towards(x.z, y); }
    return WidePoint(x, y);
}

// Ages::steps_in(). Within a run every age is exact, which a division would not be.
fn steps_in(life: f32) -> u32 {
    var index = 0u;
    while (index + 1u < AGE_RUNS && births.ages[index + 1u].age < life) { index++; }
    let run = births.ages[index];
    if (life > 0.0 && run.increment == 0.0) { return 0xffffffffu; }
    var survived = 0u;
    for (var bit = 1u << 23u; bit != 0u; bit >>= 1u) {
        if (run.age + f32(survived | bit) * run.increment < life) { survived |= bit; }
    }
    return run.first_step + survived + 1u;
}

fn cohort_of(index: u32) -> Cohort {
    var low = 0u;
    var high = frame.cohorts;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (index >= births.cohorts[middle].first) { low = middle; } else { high = middle; }
    }
    return births.cohorts[low];
}

// With no turn, an infinite axis must leave the other alone.
fn turned(v: vec2f, turn: vec2f) -> vec2f {
    return select(v * turn.x + vec2(-v.y, v.x) * turn.y, v, all(turn == vec2(1.0, 0.0)));
}

// `index` is among the births of this dispatch.
fn newborn(index: u32) -> Particle {
    let cohort = cohort_of(index);
    let spawner = &births.spawners[cohort.spawner];
    let rest = cohort.first_spawn.y + index - cohort.first;
    var p: Particle;
    p.spawn = vec2(cohort.first_spawn.x + rest / BILLION, rest % BILLION);

    var random = seed_of(p.spawn);
    var values: array<vec2f, 7>;
    for (var i = 0u; i < 7u; i++) {
        let shape = (*spawner).shapes[i];
        let first = next_draw(&random, shape.draws & 1u);
        let second = next_draw(&random, shape.draws >> 1u);
        let drawn = point_in(shape, first, second);
        values[i] = vec2(to_float(drawn.x, shape.exponents.x), to_float(drawn.y, shape.exponents.y));
        if (i == 6u) { p.frame = to_integer(drawn.x, shape.exponents.x) & 0xffffu; }
    }
    p.life = values[0].x;
    p.position = turned(values[1], cohort.turn) + cohort.shift;
    if (cohort.origin != NO_ORIGIN) { p.position += origins[cohort.origin]; }
    p.velocity = turned(values[2], cohort.turn);
    p.scale = values[3];
    p.degrees = values[4].x;
    p.spin = values[5].x;
    p.colour = (*spawner).colour;
    // The CPU's forecast of deaths relies on these bounds.
    p.steps_left = clamp(steps_in(p.life), (*spawner).least_steps, (*spawner).most_steps);
    return p;
}
)";

}  // namespace

std::string_view births_wgsl() {
    return kBirthsWgsl;
}

}  // namespace nebula::gpu
