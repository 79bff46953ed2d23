#include <sleef.h>

#include "libnebula/sim/kernels/wide_math.hpp"

namespace nebula::kernels {

template <>
void WideMath<8>::sin(double* values) {
    _mm512_storeu_pd(values, Sleef_cinz_sind8_u10avx512fnofma(_mm512_loadu_pd(values)));
}

template <>
void WideMath<8>::cos(double* values) {
    _mm512_storeu_pd(values, Sleef_cinz_cosd8_u10avx512fnofma(_mm512_loadu_pd(values)));
}

template <>
void WideMath<8>::pow(double* values, const double* exponents) {
    _mm512_storeu_pd(values,
                     Sleef_cinz_powd8_u10avx512fnofma(_mm512_loadu_pd(values), _mm512_loadu_pd(exponents)));
}

}  // namespace nebula::kernels
