#include "libnebula/core/exact_math.hpp"

#include <sleef.h>

namespace nebula::exact {

double sin(double radians) {
    return Sleef_cinz_sind1_u10purec(radians);
}
double cos(double radians) {
    return Sleef_cinz_cosd1_u10purec(radians);
}
double tan(double radians) {
    return Sleef_cinz_tand1_u10purec(radians);
}
double atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u10purec(y, x);
}
double cbrt(double value) {
    return Sleef_cinz_cbrtd1_u10purec(value);
}
double pow(double base, double exponent) {
    return exponent == 1 ? base : Sleef_cinz_powd1_u10purec(base, exponent);
}

}  // namespace nebula::exact
