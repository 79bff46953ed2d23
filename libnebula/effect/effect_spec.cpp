#include "libnebula/effect/effect_spec.hpp"

#include <algorithm>

namespace nebula {
namespace {

// The largest draw: they are multiples of 2^-32.
constexpr double kLastDraw = 1 - 0x1p-32;

}  // namespace

double Span::least() const {
    return choices.empty() ? std::min(from, to) : *std::min_element(choices.begin(), choices.end());
}

double Span::most() const {
    return choices.empty() ? std::max(from, to) : *std::max_element(choices.begin(), choices.end());
}

double Span::at(double unit) const {
    if (choices.empty()) return from + unit * (to - from);
    return choices[static_cast<std::size_t>(static_cast<double>(choices.size()) * unit)];
}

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

bool supports(ZoneKind zone, Crossing crossing) {
    if (zone == ZoneKind::box) return crossing != Crossing::none;
    if (zone == ZoneKind::sphere || zone == ZoneKind::cylinder) return crossing <= Crossing::bound;
    return zone == ZoneKind::cone && crossing == Crossing::dead;
}

std::int32_t to_int32(double number) {
    if (!std::isfinite(number)) return 0;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(std::fmod(number, 0x1p32)));
}

Rgb rgb_of(std::int32_t packed) {
    return {(packed >> 16 & 255) / 255.0, (packed >> 8 & 255) / 255.0, (packed & 255) / 255.0};
}

}  // namespace nebula
