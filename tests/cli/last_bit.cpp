// Preloaded in front of SLEEF, this makes the tools behave like a build with another maths library: about
// half of all results that are not exact come out one place up or down.
#include <dlfcn.h>

#include <bit>
#include <cmath>
#include <cstdint>

namespace {

// Every library agrees on a result such as 1 or 0.25, and gives the same answer to the same question.
double nudged(double exact) {
    const auto bits = std::bit_cast<std::uint64_t>(exact);
    if (!std::isfinite(exact) || (bits & 0xffffff) == 0 || (bits & 4) == 0) return exact;
    return std::nextafter(exact, (bits & 8) == 0 ? HUGE_VAL : -HUGE_VAL);
}

template <typename Function>
Function* real(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

#define NUDGE(name)                                                \
    extern "C" double name(double value) {                         \
        static auto* const function = real<double(double)>(#name); \
        return nudged(function(value));                            \
    }

NUDGE(Sleef_cinz_sind1_u10purec)
NUDGE(Sleef_cinz_cosd1_u10purec)
NUDGE(Sleef_cinz_tand1_u10purec)
NUDGE(Sleef_cinz_cbrtd1_u10purec)

#ifdef __x86_64__
// The kernels' functions, on a register of `lanes` values. Those of one value ignore the second.
#define NUDGE_WIDE(name, lanes, instructions)                                                   \
    using name##_values = double __attribute__((vector_size(8 * (lanes))));                     \
    extern "C" __attribute__((target(instructions))) name##_values name(name##_values first,    \
                                                                        name##_values second) { \
        static auto* const function = real<name##_values(name##_values, name##_values)>(#name); \
        name##_values results = function(first, second);                                        \
        for (int lane = 0; lane < (lanes); ++lane) results[lane] = nudged(results[lane]);       \
        return results;                                                                         \
    }

NUDGE_WIDE(Sleef_cinz_sind4_u10avx, 4, "avx")
NUDGE_WIDE(Sleef_cinz_cosd4_u10avx, 4, "avx")
NUDGE_WIDE(Sleef_cinz_powd4_u10avx, 4, "avx")
NUDGE_WIDE(Sleef_cinz_sind8_u10avx512fnofma, 8, "avx512f")
NUDGE_WIDE(Sleef_cinz_cosd8_u10avx512fnofma, 8, "avx512f")
NUDGE_WIDE(Sleef_cinz_powd8_u10avx512fnofma, 8, "avx512f")
#endif

extern "C" double Sleef_cinz_powd1_u10purec(double base, double exponent) {
    static auto* const function = real<double(double, double)>("Sleef_cinz_powd1_u10purec");
    return nudged(function(base, exponent));
}
