#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/classic/easing.cpp"
#include <hwy/foreach_target.h>

#include <cmath>
#include <utility>

#include "libnebula/kinds/classic/channels.hpp"
#include "libnebula/kinds/classic/easing.hpp"
#include "libnebula/kinds/classic/span.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::classic::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

using Family = Easing::Family;

constexpr double kOvershoot = 1.70158;

// Each family has an "in" curve. The others are mirror images of it, but for sine, whose pi is not pi.
HWY_INLINE V ease_in(Family family, V t, double overshoot) {
    const V one = all(1);
    switch (family) {
        case Family::linear:
            return t;
        case Family::quad:
            return t * t;
        case Family::cubic:
            return t * t * t;
        case Family::quart:
            return (t * t) * (t * t);
        case Family::sine:
            return one - cos(t * all(kBrowserPi / 2));
        case Family::expo:
            return hn::IfThenZeroElse(t == all(0), pow(all(2), all(10) * (t - one)));
        case Family::circ:
            return one - hn::Sqrt(one - t * t);
        case Family::back:
            break;
    }
    return t * t * (all(overshoot + 1) * t - all(overshoot));
}

HWY_INLINE V ease_out(Family family, V t) {
    if (family == Family::sine) return sin(t * all(kBrowserPi / 2));
    return all(1) - ease_in(family, all(1) - t, kOvershoot);
}

HWY_INLINE V ease_in_out(Family family, V t) {
    if (family == Family::sine) return all(-0.5) * (cos(all(kBrowserPi) * t) - all(1));
    const V doubled = t + t;
    const auto is_first_half = doubled < all(1);
    const V half = all(0.5) * ease_in(family, hn::IfThenElse(is_first_half, doubled, all(2) - doubled),
                                      kOvershoot * 1.525);
    return hn::IfThenElse(is_first_half, half, all(1) - half);
}

HWY_INLINE V ease(Easing easing, V t) {
    if (easing.ends == Easing::Ends::in) return ease_in(easing.family, t, kOvershoot);
    return easing.ends == Easing::Ends::out ? ease_out(easing.family, t) : ease_in_out(easing.family, t);
}

void energize(const Batch& batch, Easing easing) {
    const double *const age = batch[Channel::age], *const life = batch[Channel::life];
    double* const energies = batch[kEnergy];
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V energy = all(1) - ease(easing, load(age + i) / load(life + i));
        // Not Max(), which would lose a NaN.
        store(hn::IfThenZeroElse(energy < all(0), energy), energies + i);
    }
}

void fade(const Batch& batch, Channel from, Channel to, Channel out, double least) {
    const double *const starts = batch[from], *const ends = batch[to], *const energies = batch[kEnergy];
    double* const values = batch[out];
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V end = load(ends + i);
        const V value = end + (load(starts + i) - end) * load(energies + i);
        store(hn::IfThenZeroElse(value < all(least), value), values + i);
    }
}

}  // namespace nebula::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::classic {

Easing read_easing(const Fields& behaviour) {
    using enum Easing::Family;
    using enum Easing::Ends;
    constexpr std::pair<std::string_view, Easing::Ends> kEnds[] = {
        {"easeIn", in}, {"easeOut", out}, {"easeInOut", in_out}};
    constexpr std::pair<std::string_view, Easing::Family> kFamilies[] = {
        {"Quad", quad}, {"Cubic", cubic}, {"Quart", quart}, {"Sine", sine},
        {"Expo", expo}, {"Circ", circ},   {"Back", back}};
    const std::string_view name = behaviour.choice("easing");
    for (const auto& [prefix, ends] : kEnds) {
        for (const auto& [suffix, family] : kFamilies) {
            if (name.starts_with(prefix) && name.substr(prefix.size()) == suffix) return {family, ends};
        }
    }
    return {};
}

void energize(const Batch& batch, Easing easing) {
    NEBULA_DISPATCH(energize)(batch, easing);
}

void fade(const Batch& batch, Channel from, Channel to, Channel out, double least) {
    NEBULA_DISPATCH(fade)(batch, from, to, out, least);
}

void fade_vector(const Batch& batch, Channel from, Channel to, Channel out) {
    for (int axis = 0; axis < 3; ++axis) fade(batch, from + axis, to + axis, out + axis, -HUGE_VAL);
}

}  // namespace nebula::classic
#endif
