#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/sim/kernels/fades.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::kernels::HWY_NAMESPACE {

// The contracts list linear, and then in, out and in-out of each of these.
enum class Family { quad, cubic, quart, sine, expo, circ, back };

constexpr double kOvershoot = 1.70158;

// Each family has an "in" curve. The others are mirror images of it, but for sine, whose pi is not pi.
HWY_INLINE V ease_in(Family family, V t, double overshoot) {
    const V one = all(1);
    switch (family) {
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
    if (easing == Easing::linear) return t;
    const int index = static_cast<int>(easing) - 1;
    const auto family = static_cast<Family>(index / 3);
    if (index % 3 == 0) return ease_in(family, t, kOvershoot);
    return index % 3 == 1 ? ease_out(family, t) : ease_in_out(family, t);
}

void energize(const Batch& batch, Easing easing) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V energy =
            all(1) - ease(easing, load(batch[Channel::age] + i) / load(batch[Channel::life] + i));
        // Not Max(), which would lose a NaN.
        store(hn::IfThenZeroElse(energy < all(0), energy), batch[Channel::energy] + i);
    }
}

void fade(const Batch& batch, Channel from, Channel to, Channel out, double least) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        const V end = load(batch[to] + i);
        const V value = end + (load(batch[from] + i) - end) * load(batch[Channel::energy] + i);
        store(hn::IfThenZeroElse(value < all(least), value), batch[out] + i);
    }
}

void scale_radius(const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; i += kLanes) {
        store(load(batch[Channel::base_radius] + i) * load(batch[Channel::scale] + i),
              batch[Channel::radius] + i);
    }
}

}  // namespace nebula::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::kernels {

void energize(const Batch& batch, Easing easing) {
    NEBULA_DISPATCH(energize)(batch, easing);
}

void fade(const Batch& batch, Channel from, Channel to, Channel out, double least) {
    NEBULA_DISPATCH(fade)(batch, from, to, out, least);
}

void scale_radius(const Batch& batch) {
    NEBULA_DISPATCH(scale_radius)(batch);
}

}  // namespace nebula::kernels
#endif
