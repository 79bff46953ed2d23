// Functions that give the same bits on every machine, which the C library's do not. They are SLEEF's
// deterministic variants with no fused multiply-add, accurate to one unit in the last place.
#pragma once

namespace nebula::exact {

double sin(double radians);
double cos(double radians);
double tan(double radians);
double atan2(double y, double x);
double cbrt(double value);
double pow(double base, double exponent);

// The nearest 32-bit float. GCC 12's vectoriser drops a plain round trip.
inline double to_float(double value) {
    const volatile auto narrow = static_cast<float>(value);
    return narrow;
}

}  // namespace nebula::exact
