// Chooses among the versions of a kernel that Highway compiled. Highway's own dispatch lives in its shared
// library, which calibrates a timer as it loads; that takes longer than many whole runs.
#pragma once

#include <atomic>
#include <type_traits>

namespace nebula {

// Each includes those before it. Other processors have only the baseline, which is NEON on 64-bit Arm.
enum class SimdLevel { baseline, sse4, avx2, avx512 };

SimdLevel best_simd_level();

// The best, unless a test lowers it. Every level gives the same bits.
inline std::atomic<SimdLevel> simd_level{best_simd_level()};

template <typename Kernel>
Kernel pick_kernel(Kernel baseline, std::type_identity_t<Kernel> sse4, std::type_identity_t<Kernel> avx2,
                   std::type_identity_t<Kernel> avx512) {
    const SimdLevel level = simd_level.load(std::memory_order_relaxed);
    if (level >= SimdLevel::avx512 && avx512 != nullptr) return avx512;
    if (level >= SimdLevel::avx2 && avx2 != nullptr) return avx2;
    return level >= SimdLevel::sse4 && sse4 != nullptr ? sse4 : baseline;
}

}  // namespace nebula

#define NEBULA_DISPATCH(kernel)                                                                           \
    ::nebula::pick_kernel(&HWY_STATIC_DISPATCH(kernel), HWY_CHOOSE_SSE4(kernel), HWY_CHOOSE_AVX2(kernel), \
                          HWY_CHOOSE_AVX3(kernel))
