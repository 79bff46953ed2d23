#include <sleef.h>

#include "libnebula/sim/kernels/wide_math.hpp"

namespace nebula::kernels {

template <>
void WideMath<4>::sin(double* values) {
    _mm256_storeu_pd(values, Sleef_cinz_sind4_u10avx(_mm256_loadu_pd(values)));
}

template <>
void WideMath<4>::cos(double* values) {
    _mm256_storeu_pd(values, Sleef_cinz_cosd4_u10avx(_mm256_loadu_pd(values)));
}

template <>
void WideMath<4>::pow(double* values, const double* exponents) {
    _mm256_storeu_pd(values, Sleef_cinz_powd4_u10avx(_mm256_loadu_pd(values), _mm256_loadu_pd(exponents)));
}

}  // namespace nebula::kernels
