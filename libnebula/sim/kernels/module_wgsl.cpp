// One body for each kernel of module_rules.cpp, in the same order. Each is a block of its own that reads its
// numbers from `tables`, so two modules of one type share no name.
#include "libnebula/sim/kernels/module_wgsl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "libnebula/core/exact_math.hpp"

namespace nebula::kernels {
namespace {

using namespace modules;

constexpr int kTaps = 256;
constexpr int kHashCells = 1 << 14;

constexpr std::string_view kFunctions = R"(
fn tapped(table: u32, t: f32) -> f32 {
    let place = saturate(t) * 255.0;
    let tap = min(u32(place), 254u);
    let low = tables[table + tap];
    return low + (tables[table + tap + 1u] - low) * (place - f32(tap));
}

// A curve from its keys, which are pairs of t and value.
fn keyed(keys: u32, count: u32, t: f32) -> f32 {
    let last = keys + 2u * (count - 1u);
    if (!(t > tables[keys])) { return tables[keys + 1u]; }
    if (t >= tables[last]) { return tables[last + 1u]; }
    var low = 0u;
    var high = count - 1u;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (t > tables[keys + 2u * middle]) { low = middle; } else { high = middle; }
    }
    let key = keys + 2u * low;
    let share = (t - tables[key]) / (tables[key + 2u] - tables[key]);
    return tables[key + 1u] + (tables[key + 3u] - tables[key + 1u]) * share;
}

fn to_byte(level: f32) -> u32 { return u32(clamp(level, 0.0, 255.0)); }

fn painted(table: u32, t: f32) -> u32 {
    let alpha = tapped(table + 768u, t);
    let colour = to_byte(tapped(table, t)) | (to_byte(tapped(table + 256u, t)) << 8u) |
                 (to_byte(tapped(table + 512u, t)) << 16u) | (to_byte(alpha) << 24u);
    return select(colour, 0u, alpha == 0.0);
}

// A phase is a 64-bit fraction of a turn, high word first, so whole turns fall away exactly.
const COLUMN_PHASE = vec2(0x3a85169du, 0xc3b3127fu);  // 127.1 / 2 pi
const ROW_PHASE = vec2(0x9bccee8du, 0x2c78d53au);     // 311.7 / 2 pi

fn phase_sum(a: vec2u, b: vec2u) -> vec2u {
    let low = a.y + b.y;
    return vec2(a.x + b.x + u32(low < a.y), low);
}

fn phase_times(phase: vec2u, times: i32) -> vec2u {
    let n = bitcast<u32>(times);
    let a = vec2(n >> 16u, n & 0xffffu);
    let b = vec2(phase.y >> 16u, phase.y & 0xffffu);
    let middle = a.x * b.y + ((a.y * b.y) >> 16u);
    let carry = a.x * b.x + (middle >> 16u) + ((a.y * b.x + (middle & 0xffffu)) >> 16u);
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

double value_at(const Curve& curve, double t) {
    const auto& keys = curve.keys;
    if (!(t > keys.front().t)) return keys.front().value;
    if (t >= keys.back().t) return keys.back().value;
    const auto to = std::partition_point(keys.begin(), keys.end(), [&](Curve::Key key) { return t > key.t; });
    const Curve::Key from = to[-1];
    return from.value + (to->value - from.value) * ((t - from.t) / (to->t - from.t));
}

class Composer {
public:
    Composer(WgslRules& rules, double dt) : rules_(rules), dt_(dt) {}

    std::string operator()(const ApplyForce& rule) {
        return fmt::format("p.velocity += {};",
                           point({rule.acceleration.x * dt_, rule.acceleration.y * dt_}));
    }

    // The factor itself is near 1, where its rounding would add up over the steps.
    std::string operator()(const Drag& rule) {
        return fmt::format("p.velocity -= p.velocity * {};", number(rule.drag * dt_));
    }

    std::string operator()(const ColorOverLifetime& rule) {
        return fmt::format("p.colour = painted({}u, p.age / p.life);", taps(rule.gradient));
    }

    std::string operator()(const ColorOverSpeed& rule) {
        return fmt::format("p.colour = painted({}u, (length(p.velocity) - {}) / {});", taps(rule.gradient),
                           number(rule.least_speed), number(rule.speed_range));
    }

    std::string operator()(const ScaleOverLifetime& rule) {
        return fmt::format("p.scale = vec2(tapped({}u, p.age / p.life));", taps(rule.curve, 1));
    }

    std::string operator()(const RotateOverLifetime& rule) {
        return fmt::format("p.spin += {};", number(rule.acceleration * dt_));
    }

    std::string operator()(const AlphaFadeOverLifetime& rule) {
        return fmt::format(
            "p.colour = (p.colour & 0xffffffu) | (to_byte(tapped({}u, p.age / p.life)) << 24u);",
            taps(rule.curve, 255));
    }

    // It reads the keys themselves: the corners that a table cuts would be added up into the position.
    std::string operator()(const VelocityOverLifetime& rule) {
        const std::size_t keys = rules_.tables.size();
        for (const Curve::Key& key : rule.curve.keys) point({key.t, key.value});
        return fmt::format(R"(
            let last = keyed({0}u, {1}u, age_before / p.life);
            let divisor = select(1.0, select(last, 1e-6, last == 0.0), age_before > 0.0);
            let now = keyed({0}u, {1}u, p.age / p.life);
            p.velocity *= select(now / divisor, 1.0, now == divisor);)",
                           keys, rule.curve.keys.size());
    }

    std::string operator()(const AttractToPoint& rule) {
        return radial(rule.centre, -rule.strength,
                      rule.falloff > 0 ? fmt::format("min(r / {}, 1.0)", number(rule.falloff)) : "1.0");
    }

    std::string operator()(const RepelFromPoint& rule) {
        return radial(rule.centre, rule.strength,
                      rule.radius > 0 ? fmt::format("max(1.0 - r / {}, 0.0)", number(rule.radius)) : "1.0");
    }

    std::string operator()(const OrbitalForce& rule) {
        return fmt::format("let d = p.position - {}; p.velocity += vec2(-d.y, d.x) * {};", point(rule.centre),
                           number(rule.angular_speed * dt_));
    }

    std::string operator()(const Turbulence& rule) {
        rules_.clock_speeds.push_back(rule.time_scale);
        return fmt::format(R"(
            let q = p.position * {0};
            let clock = frame.clocks[{1}];
            p.velocity += {2} * vec2(value_noise({3}u, q + vec2(clock.fraction.x, 0.0), vec2(clock.whole.x, 0)),
                                     value_noise({3}u, q + vec2(0.0, clock.fraction.y), vec2(0, clock.whole.y)));)",
                           number(rule.frequency), rules_.clock_speeds.size() - 1,
                           number(rule.strength * dt_), hash_table());
    }

private:
    std::string radial(Point centre, double strength, const std::string& share) {
        return fmt::format(R"(
            let d = p.position - {};
            let r = length(d);
            if (!(r < 1e-5)) {{ p.velocity += d * ({} * {} / r); }})",
                           point(centre), number(strength * dt_), share);
    }

    void add(double value) { rules_.tables.push_back(static_cast<float>(value)); }

    std::string number(double value) {
        add(value);
        return fmt::format("tables[{}]", rules_.tables.size() - 1);
    }

    std::string point(Point value) {
        const std::string x = number(value.x);
        return fmt::format("vec2({}, {})", x, number(value.y));
    }

    std::size_t taps(const Curve& curve, double factor) {
        for (int tap = 0; tap < kTaps; ++tap) add(value_at(curve, tap / (kTaps - 1.0)) * factor);
        return rules_.tables.size() - kTaps;
    }

    std::size_t taps(const Gradient& gradient) {
        const std::size_t first = rules_.tables.size();
        for (std::size_t part = 0; part < gradient.size(); ++part) taps(gradient[part], part == 3 ? 255 : 1);
        return first;
    }

    // The hash magnifies a sine 43,758 times, so a 32-bit sine would give another field.
    std::size_t hash_table() {
        constexpr double kMagnifier = 43758.5453, kCell = 2 * std::numbers::pi / kHashCells;
        if (hash_table_) return *hash_table_;
        hash_table_ = rules_.tables.size();
        for (int cell = 0; cell < kHashCells; ++cell) {
            const double scaled = kMagnifier * exact::sin(cell * kCell);
            add(scaled - std::floor(scaled));
            add(kMagnifier * exact::cos(cell * kCell) * kCell);
            add(-scaled * kCell * kCell / 2);
        }
        return *hash_table_;
    }

    WgslRules& rules_;
    double dt_;
    std::optional<std::size_t> hash_table_;
};

}  // namespace

WgslRules compose_wgsl(std::span<const Rule> rules, double dt) {
    WgslRules composed{std::string(kFunctions)};
    Composer composer(composed, dt);
    for (const Rule& rule : rules) composed.body += "{ " + std::visit(composer, rule) + " }\n";
    return composed;
}

WgslClock::WgslClock(double time) {
    const std::array offsets{time, time + 17.31};
    for (std::size_t axis = 0; axis < offsets.size(); ++axis) {
        whole[axis] = to_int32(std::floor(offsets[axis]));
        fraction[axis] = static_cast<float>(offsets[axis] - std::floor(offsets[axis]));
    }
}

}  // namespace nebula::kernels
