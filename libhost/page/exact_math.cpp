// The player uses the page's own Math, as three-nebula does. A copy of ours would be a tenth of its size.
#include "libnebula/core/exact_math.hpp"

#define NEBULA_FROM_MATH(name) [[clang::import_module("Math"), clang::import_name(#name)]] double math_##name

extern "C" {
NEBULA_FROM_MATH(sin)(double radians);
NEBULA_FROM_MATH(cos)(double radians);
NEBULA_FROM_MATH(tan)(double radians);
NEBULA_FROM_MATH(cbrt)(double value);
NEBULA_FROM_MATH(pow)(double base, double exponent);
}

namespace nebula::exact {

double sin(double radians) {
    return math_sin(radians);
}

double cos(double radians) {
    return math_cos(radians);
}

double tan(double radians) {
    return math_tan(radians);
}

double cbrt(double value) {
    return math_cbrt(value);
}

double pow(double base, double exponent) {
    return exponent == 1 ? base : math_pow(base, exponent);
}

}  // namespace nebula::exact
