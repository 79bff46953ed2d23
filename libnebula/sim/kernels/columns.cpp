#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/sim/kernels/columns.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/sim/kernels/simd-inl.hpp"
#include "libnebula/sim/random.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::kernels::HWY_NAMESPACE {

void fill(double* column, std::size_t count, double value) {
    for (std::size_t i = 0; i < count; i += kLanes) store(all(value), column + i);
}

void add_constant(double* column, std::size_t count, double value) {
    for (std::size_t i = 0; i < count; i += kLanes) store(load(column + i) + all(value), column + i);
}

void multiply(const double* a, const double* b, std::size_t count, double* out) {
    for (std::size_t i = 0; i < count; i += kLanes) store(load(a + i) * load(b + i), out + i);
}

void scale(const double* column, std::size_t count, double factor, double* out) {
    for (std::size_t i = 0; i < count; i += kLanes) store(load(column + i) * all(factor), out + i);
}

void round_to_floats(double* column, std::size_t count) {
    for (std::size_t i = 0; i < count; i += kLanes) store(as_float(load(column + i)), column + i);
}

HWY_INLINE Bits advance(double* random) {
    const Bits state = (bits_of(load(random)) + all_bits(Random::kIncrement)) & all_bits(UINT32_MAX);
    store(from_bits(state), random);
    return state;
}

// Random::next(), in lanes.
HWY_INLINE V unit_of(Bits wide_state) {
    const hn::Rebind<std::uint32_t, Words> narrow;
    const auto state = hn::TruncateTo(narrow, wide_state);
    auto t = (state ^ hn::ShiftRight<15>(state)) * (state | hn::Set(narrow, 1));
    t = t ^ (t + (t ^ hn::ShiftRight<7>(t)) * (t | hn::Set(narrow, 61)));
    // In the low bits of 2^20, each unit is worth 2^-32.
    return from_bits(hn::PromoteTo(Words(), t ^ hn::ShiftRight<14>(t)) | bits_of(all(0x1p20))) - all(0x1p20);
}

void draw(double* random, std::size_t count, double from, double to, double* out) {
    for (std::size_t i = 0; i < count; i += kLanes)
        store(all(from) + unit_of(advance(random + i)) * all(to - from), out + i);
}

void skip_draw(double* random, std::size_t count) {
    for (std::size_t i = 0; i < count; i += kLanes) advance(random + i);
}

void sin_cos(const double* angles, std::size_t count, double* sines, double* cosines) {
    for (std::size_t i = 0; i < count; i += kLanes) {
        const V angle = load(angles + i);
        store(sin(angle), sines + i);
        store(cos(angle), cosines + i);
    }
}

}  // namespace nebula::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::kernels {

void fill(double* column, std::size_t count, double value) {
    NEBULA_DISPATCH(fill)(column, count, value);
}

void add_constant(double* column, std::size_t count, double value) {
    NEBULA_DISPATCH(add_constant)(column, count, value);
}

void draw(double* random, std::size_t count, double from, double to, double* out) {
    NEBULA_DISPATCH(draw)(random, count, from, to, out);
}

void multiply(const double* a, const double* b, std::size_t count, double* out) {
    NEBULA_DISPATCH(multiply)(a, b, count, out);
}

void scale(const double* column, std::size_t count, double factor, double* out) {
    NEBULA_DISPATCH(scale)(column, count, factor, out);
}

void round_to_floats(double* column, std::size_t count) {
    NEBULA_DISPATCH(round_to_floats)(column, count);
}

void skip_draw(double* random, std::size_t count) {
    NEBULA_DISPATCH(skip_draw)(random, count);
}

void sin_cos(const double* angles, std::size_t count, double* sines, double* cosines) {
    NEBULA_DISPATCH(sin_cos)(angles, count, sines, cosines);
}

}  // namespace nebula::kernels
#endif
