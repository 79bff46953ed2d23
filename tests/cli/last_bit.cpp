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

// For the kernels' functions, which take a register of values. Those of one argument ignore the second.
#define NUDGE_WIDE(name)                                                        \
    extern "C" Values name(Values first, Values second) {                       \
        static auto* const function = real<Values(Values, Values)>(#name);      \
        Values results = function(first, second);                               \
        for (unsigned lane = 0; lane < sizeof(Values) / sizeof(double); ++lane) \
            results[lane] = nudged(results[lane]);                              \
        return results;                                                         \
    }

// This file is compiled once for each instruction set, since that decides how a register is passed.
#if WIDTH == 512
using Values = double __attribute__((vector_size(64)));
NUDGE_WIDE(Sleef_cinz_sind8_u10avx512fnofma)
NUDGE_WIDE(Sleef_cinz_cosd8_u10avx512fnofma)
NUDGE_WIDE(Sleef_cinz_powd8_u10avx512fnofma)
#elif WIDTH == 256
using Values = double __attribute__((vector_size(32)));
NUDGE_WIDE(Sleef_cinz_sind4_u10avx)
NUDGE_WIDE(Sleef_cinz_cosd4_u10avx)
NUDGE_WIDE(Sleef_cinz_powd4_u10avx)
#else
NUDGE(Sleef_cinz_sind1_u10purec)
NUDGE(Sleef_cinz_cosd1_u10purec)
NUDGE(Sleef_cinz_tand1_u10purec)
NUDGE(Sleef_cinz_cbrtd1_u10purec)

extern "C" double Sleef_cinz_powd1_u10purec(double base, double exponent) {
    static auto* const function = real<double(double, double)>("Sleef_cinz_powd1_u10purec");
    return nudged(function(base, exponent));
}
#endif
