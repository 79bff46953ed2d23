#pragma once

#include <cmath>

namespace nebula {

// Rounds to the fewest decimals that cut `scale` into at least `parts`, but into no more than `finest` for
// each unit. It never gives -0.
inline double round_in_decimal(double value, double scale, double parts, double finest) {
    double per_unit = 1;
    while (scale * per_unit < parts && per_unit < finest) per_unit *= 10;
    return std::round(value * per_unit) / per_unit + 0.0;
}

}  // namespace nebula
