#include "libnebula/core/simd.hpp"

namespace nebula {

// These are the features that Highway compiles each target for, but for F16C, which comes with AVX2.
SimdLevel best_simd_level() {
#ifdef __x86_64__
    __builtin_cpu_init();
    const bool has_sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
    if (has_avx512) return SimdLevel::avx512;
    if (has_avx2) return SimdLevel::avx2;
    if (has_sse4) return SimdLevel::sse4;
#endif
    return SimdLevel::baseline;
}

}  // namespace nebula
