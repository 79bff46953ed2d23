#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/modules/updates/turbulence.cpp"
#include <hwy/foreach_target.h>

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "libnebula/kinds/modules/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::modules::HWY_NAMESPACE {

HWY_INLINE V corner_hash(V column, V row) {
    const V scaled = sin(all(127.1) * column + all(311.7) * row) * all(43758.5453);
    return scaled - hn::Floor(scaled);
}

HWY_INLINE V smooth_mix(V from, V to, V fraction) {
    return from + (to - from) * (fraction * fraction * (all(3) - all(2) * fraction));
}

// From -1 to 1.
HWY_INLINE V value_noise(V x, V y) {
    const V left = hn::Floor(x), top = hn::Floor(y), right = left + all(1), bottom = top + all(1);
    const V upper = smooth_mix(corner_hash(left, top), corner_hash(right, top), x - left);
    const V lower = smooth_mix(corner_hash(left, bottom), corner_hash(right, bottom), x - left);
    return smooth_mix(upper, lower, y - top) * all(2) - all(1);
}

void stir(const Batch& batch, double strength, double frequency, double seconds, double dt) {
    const Columns2 position(batch, Channel::x), velocity(batch, Channel::vx);
    const V time = all(seconds), push = all(strength * dt);
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V x = position.at(i).x * all(frequency), y = position.at(i).y * all(frequency);
        velocity.add(i, value_noise(x + time, y) * push, value_noise(x, y + time + all(17.31)) * push);
    }
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::modules {
namespace {

constexpr std::string_view kNoiseFunctions = R"(
// A phase is a 64-bit fraction of a turn, high word first, so whole turns fall away exactly.
const COLUMN_PHASE = vec2(0x3a85169du, 0xc3b3127fu);  // 127.1 / 2 pi
const ROW_PHASE = vec2(0x9bccee8du, 0x2c78d53au);     // 311.7 / 2 pi

fn phase_sum(a: vec2u, b: vec2u) -> vec2u {
    let low = a.y + b.y;
    return vec2(a.x + b.x + u32(low < a.y), low);
}

fn phase_times(phase: vec2u, times: i32) -> vec2u {
    let n = bitcast<u32>(times);
    let carry = times_fraction(n, phase.y);
    return vec2(n * phase.x + carry - select(0u, phase.y, times < 0), n * phase.y);
}

// The table has the hash, its slope and its bend at 2^14 phases. The rest of the phase is small enough for f32.
fn corner_hash(table: u32, phase: vec2u) -> f32 {
    let cell = table + 3u * ((phase.x + 0x20000u) >> 18u);
    let rest = f32(bitcast<i32>((phase.x << 14u) | (phase.y >> 18u))) / 4294967296.0;
    return fract(tables[cell] + rest * (tables[cell + 1u] + rest * tables[cell + 2u]));
}

// From -1 to 1, at `place + shift`.
fn value_noise(table: u32, place: vec2f, shift: vec2i) -> f32 {
    let corner = vec2i(floor(place)) + shift;
    let f = place - floor(place);
    let weight = f * f * (3.0 - 2.0 * f);
    let top = phase_sum(phase_times(COLUMN_PHASE, corner.x), phase_times(ROW_PHASE, corner.y));
    let bottom = phase_sum(top, ROW_PHASE);
    let upper = mix(corner_hash(table, top), corner_hash(table, phase_sum(top, COLUMN_PHASE)), weight.x);
    let lower = mix(corner_hash(table, bottom), corner_hash(table, phase_sum(bottom, COLUMN_PHASE)), weight.x);
    return mix(upper, lower, weight.y) * 2.0 - 1.0;
}
)";

// The hash magnifies a sine 43,758 times, so a 32-bit sine would give another field.
std::vector<double> make_hash_table() {
    constexpr int kCells = 1 << 14;
    constexpr double kMagnifier = 43758.5453, kCell = 2 * std::numbers::pi / kCells;
    std::vector<double> table;
    for (int cell = 0; cell < kCells; ++cell) {
        const double scaled = kMagnifier * exact::sin(cell * kCell);
        const double slope = kMagnifier * exact::cos(cell * kCell) * kCell;
        table.insert(table.end(), {scaled - std::floor(scaled), slope, -scaled * kCell * kCell / 2});
    }
    return table;
}

class Turbulence : public UpdateRule {
public:
    explicit Turbulence(const Fields& fields)
        : strength_(fields.number("strength")),
          frequency_(fields.number("frequency")),
          time_scale_(fields.number("timeScale")) {}

    Traits traits() const override { return {.is_costly = true, .clock_speed = time_scale_}; }

    void run(const Batch& batch, const Clock& clock) const override {
        NEBULA_DISPATCH(stir)(batch, strength_, frequency_, clock.time, clock.dt);
    }

    std::string wgsl(WgslComposer& shader) const override {
        return fmt::format(R"(
            let q = p.position * {0};
            let clock = frame.clocks[{1}];
            p.velocity += {2} * vec2(value_noise({3}u, q + vec2(clock.fraction.x, 0.0), vec2(clock.whole.x, 0)),
                                     value_noise({3}u, q + vec2(0.0, clock.fraction.y), vec2(0, clock.whole.y)));)",
                           shader.number(frequency_), shader.clock(time_scale_),
                           shader.number(strength_ * shader.dt),
                           shader.library(kNoiseFunctions, make_hash_table));
    }

private:
    double strength_, frequency_, time_scale_;
};

}  // namespace

RulePointer read_turbulence(const Fields& fields) {
    return std::make_unique<Turbulence>(fields);
}

}  // namespace nebula::modules
#endif
