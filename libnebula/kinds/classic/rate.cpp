#include <algorithm>
#include <cmath>

#include "libnebula/kinds/classic/spec.hpp"

namespace nebula::classic {
namespace {

// The largest draw: they are multiples of 2^-32.
constexpr double kLastDraw = 1 - 0x1p-32;

}  // namespace

double Rate::count_at(double unit) const {
    if (!count.choices.empty()) return count.at(unit);
    const double drawn = std::trunc(unit * (count.to - count.from)) + count.from;
    if (count.to == 1) return drawn > 0.5 ? 1 : 0;
    return drawn;
}

double Rate::fewest() const {
    return count.choices.empty() ? std::min(count_at(0), count_at(kLastDraw)) : count.least();
}

double Rate::most() const {
    return count.choices.empty() ? std::max(count_at(0), count_at(kLastDraw)) : count.most();
}

}  // namespace nebula::classic
