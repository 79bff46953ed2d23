#include "libgpu/fixed_point.hpp"

#include <algorithm>
#include <cmath>

namespace nebula::gpu {
namespace {

constexpr std::string_view kFixedPointWgsl = R"(
alias Wide = vec4u;
const LOWEST_BIT = Wide(1u, 0u, 0u, 0u);

fn plus(a: Wide, b: Wide) -> Wide {
    var sum = a + b;
    var carry = Wide(sum < a);
    for (var i = 0; i < 3; i++) {
        let carried = Wide(0u, carry.xyz);
        sum += carried;
        carry = Wide(sum < carried);
    }
    return sum;
}

fn is_negative(a: Wide) -> bool { return a.w >= 0x80000000u; }
fn negated_if(a: Wide, negates: bool) -> Wide { return select(a, plus(~a, LOWEST_BIT), negates); }
fn minus(a: Wide, b: Wide) -> Wide { return plus(a, negated_if(b, true)); }
fn magnitude(a: Wide) -> Wide { return negated_if(a, is_negative(a)); }

fn clamped_to(a: Wide, most: Wide) -> Wide {
    return select(select(a, most, is_negative(minus(most, a))), Wide(), is_negative(a));
}

// The upper halves of four products.
fn high_words(a: vec4u, b: u32) -> vec4u {
    let a_high = a >> vec4(16u);
    let a_low = a & vec4(0xffffu);
    let middle = a_high * (b & 0xffffu) + ((a_low * (b & 0xffffu)) >> vec4(16u));
    let other_middle = a_low * (b >> 16u) + (middle & vec4(0xffffu));
    return a_high * (b >> 16u) + (middle >> vec4(16u)) + (other_middle >> vec4(16u));
}

// A fraction is a u32 that counts in 2^-32.
fn times_fraction(a: u32, fraction: u32) -> u32 { return high_words(vec4(a), fraction).x; }

// It is exact if the lowest word of `a` is 0.
fn scaled(a: Wide, fraction: u32) -> Wide {
    let shifted = Wide(a.yzw, select(0u, 0xffffffffu, is_negative(a)));
    return plus(shifted * fraction, Wide(0u, high_words(shifted, fraction).xyz));
}

fn ones_below(bit: i32) -> Wide {
    let counts = vec4u(clamp(vec4(bit) - vec4(0, 32, 64, 96), vec4(0), vec4(32)));
    return select((vec4(1u) << counts) - 1u, vec4(0xffffffffu), counts == vec4(32u));
}

// Of a number that is not negative.
fn count_digits(a: Wide) -> i32 {
    let ends = select(vec4(32, 64, 96, 128) - vec4i(countLeadingZeros(a)), vec4(0), a == Wide());
    return max(max(ends.x, ends.y), max(ends.z, ends.w));
}

// To so many binary digits, as a float rounds: to the nearest, and from a tie to even.
fn rounded(a: Wide, digits: i32) -> Wide {
    let dropped = count_digits(magnitude(a)) - digits;
    let lost = ones_below(dropped);
    let is_odd = dropped > 0 && any((a & ones_below(dropped + 1) & ~lost) != Wide());
    return plus(plus(a, ones_below(dropped - 1)), select(Wide(), LOWEST_BIT, is_odd)) & ~lost;
}

// The 32 bits from `bit` up. It may lie outside the number.
fn word_at(a: Wide, bit: i32) -> u32 {
    let shifts = vec4(0, 32, 64, 96) - vec4(bit);
    let distances = vec4u(abs(shifts));
    let moved = select(a >> distances, a << distances, shifts > vec4(0));
    let parts = select(Wide(), moved, distances < vec4(32u));
    return parts.x | parts.y | parts.z | parts.w;
}

// The nearest f32, or 0 for one that would be subnormal.
fn to_float(a: Wide, exponent: i32) -> f32 {
    let size = rounded(magnitude(a), 24);
    let digits = count_digits(size);
    let biased = digits - 1 + exponent + 127;
    let finite = (u32(biased) << 23u) | (word_at(size, digits - 24) & 0x7fffffu);
    let bits = select(select(finite, 0x7f800000u, biased > 254), 0u, digits == 0 || biased < 1);
    return bitcast<f32>(bits | (a.w & 0x80000000u));
}

// The lowest 32 bits of its whole part.
fn to_integer(a: Wide, exponent: i32) -> u32 {
    let whole = word_at(magnitude(a), -exponent);
    return select(whole, 0u - whole, is_negative(a));
}

fn root_of_fraction(fraction: u32) -> u32 {
    var root = 0u;
    for (var bit = 0x80000000u; bit != 0u; bit >>= 1u) {
        if (times_fraction(root | bit, root | bit) < fraction) { root |= bit; }
    }
    return root;
}

// `size` times the cosine of a fraction of a turn.
fn times_cosine(size: Wide, turn: u32) -> Wide {
    // The series runs over an eighth of a turn, from the nearest multiple of a quarter.
    let quarter = (turn + 0x20000000u) >> 30u;
    let rest = bitcast<i32>(turn - (quarter << 30u));
    let radians = times_fraction(u32(abs(rest)) << 2u, 0xc90fdaa2u) << 1u;  // by pi / 4
    let squared = times_fraction(radians, radians);
    let is_sine = (quarter & 1u) == 1u;
    var sum = 0xffffffffu;
    for (var n = select(12u, 13u, is_sine); n > 1u; n -= 2u) {
        sum = 0xffffffffu - times_fraction(sum, squared) / (n * (n - 1u));
    }
    let falls = select(quarter == 2u, (quarter == 1u) == (rest > 0), is_sine);
    return negated_if(scaled(size, select(sum, times_fraction(sum, radians), is_sine)), falls);
}
)";

}  // namespace

int exponent_for(std::initializer_list<double> values) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value));
    return largest == 0 ? 0 : std::ilogb(largest) - 122;
}

Wide to_wide(double value, int exponent) {
    Wide words{};
    // A negative number is its magnitude with every bit inverted, plus 1.
    std::uint64_t carry = value < 0 ? 1 : 0;
    for (int i = 0; i < 4; ++i) {
        const double shifted = std::ldexp(std::abs(value), -exponent - 32 * i);
        const auto word = static_cast<std::uint32_t>(std::isfinite(shifted) ? std::fmod(shifted, 0x1p32) : 0);
        carry += value < 0 ? ~word : word;
        words[i] = static_cast<std::uint32_t>(carry);
        carry >>= 32;
    }
    return words;
}

std::string_view fixed_point_wgsl() {
    return kFixedPointWgsl;
}

}  // namespace nebula::gpu
