// What the kernels share. Highway includes it once for each target, hence the unusual guard.
#if defined(NEBULA_SIM_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_SIM_SIMD_INL
#undef NEBULA_SIM_SIMD_INL
#else
#define NEBULA_SIM_SIMD_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/core/simd.hpp"
#include "libnebula/sim/kernels/kernels.hpp"
#include "libnebula/sim/kernels/wide_math.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, kMaxLanes>;
using Words = hn::RebindToUnsigned<Doubles>;
using V = hn::Vec<Doubles>;
using Bits = hn::Vec<Words>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Doubles());

HWY_INLINE V all(double value) {
    return hn::Set(Doubles(), value);
}
HWY_INLINE V load(const double* from) {
    return hn::LoadU(Doubles(), from);
}
HWY_INLINE void store(V value, double* to) {
    hn::StoreU(value, Doubles(), to);
}
// Each lane's nearest 32-bit float.
HWY_INLINE V as_float(V value) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    // Highway's plain versions saturate where the processor gives infinity.
    std::array<double, kLanes> lanes;
    store(value, lanes.data());
    std::transform(lanes.begin(), lanes.end(), lanes.begin(), exact::to_float);
    return load(lanes.data());
#else
    return hn::PromoteTo(Doubles(), hn::DemoteTo(hn::Rebind<float, Doubles>(), value));
#endif
}
HWY_INLINE Bits all_bits(std::uint64_t value) {
    return hn::Set(Words(), value);
}
HWY_INLINE Bits bits_of(V value) {
    return hn::BitCast(Words(), value);
}
HWY_INLINE V from_bits(Bits bits) {
    return hn::BitCast(Doubles(), bits);
}

// A bit for each lane.
HWY_INLINE std::uint64_t bits_of_mask(hn::Mask<Doubles> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Doubles(), mask, bytes.data());
    return bytes[0];
}

struct V3 {
    V x, y, z;
};

HWY_INLINE V3 all(Vec3 value) {
    return {all(value.x), all(value.y), all(value.z)};
}
HWY_INLINE V3 operator+(const V3& a, const V3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE V3 operator-(const V3& a, const V3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE V3 operator*(const V3& a, V factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE V dot(const V3& a, const V3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE V3 select(hn::Mask<Doubles> mask, const V3& yes, const V3& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

// The three columns of a vector, held apart from the batch so that stores cannot seem to change them.
class Columns3 {
public:
    HWY_INLINE Columns3(const Batch& batch, Channel x) : x_(batch[x]), y_(batch[x + 1]), z_(batch[x + 2]) {}

    HWY_INLINE V3 at(std::size_t i) const { return {load(x_ + i), load(y_ + i), load(z_ + i)}; }
    HWY_INLINE void set(std::size_t i, const V3& value) const {
        store(value.x, x_ + i);
        store(value.y, y_ + i);
        store(value.z, z_ + i);
    }

private:
    double *x_, *y_, *z_;
};

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
using LaneMath = WideMath<kLanes>;
#else
struct LaneMath {
    static void sin(double* values) { std::transform(values, values + kLanes, values, exact::sin); }
    static void cos(double* values) { std::transform(values, values + kLanes, values, exact::cos); }
    static void pow(double* values, const double* exponents) {
        std::transform(values, values + kLanes, exponents, values, exact::pow);
    }
};
#endif

HWY_INLINE V through_memory(V value, void (*function)(double*)) {
    std::array<double, kLanes> lanes;
    store(value, lanes.data());
    function(lanes.data());
    return load(lanes.data());
}

HWY_INLINE V sin(V radians) {
    return through_memory(radians, LaneMath::sin);
}
HWY_INLINE V cos(V radians) {
    return through_memory(radians, LaneMath::cos);
}

HWY_INLINE V pow(V base, V exponent) {
    std::array<double, kLanes> values;
    std::array<double, kLanes> exponents;
    store(base, values.data());
    store(exponent, exponents.data());
    LaneMath::pow(values.data(), exponents.data());
    return hn::IfThenElse(exponent == all(1), base, load(values.data()));
}

}  // namespace nebula::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
