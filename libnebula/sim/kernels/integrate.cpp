#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/sim/kernels/integrate.cpp"
#include <hwy/foreach_target.h>

#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::kernels::HWY_NAMESPACE {

HWY_INLINE std::uint64_t bits_of_mask(hn::Mask<Doubles> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Doubles(), mask, bytes.data());
    return bytes[0];
}

// The extent of some positions. It means nothing once `poison` is NaN.
struct Extent {
    HWY_INLINE void include(const V3& p) {
        least = {hn::Min(least.x, p.x), hn::Min(least.y, p.y), hn::Min(least.z, p.z)};
        most = {hn::Max(most.x, p.x), hn::Max(most.y, p.y), hn::Max(most.z, p.z)};
        poison = poison + (p.x + p.y + p.z) * all(0);
    }

    HWY_INLINE Bounds reduced() const {
        const Doubles tag;
        return {{hn::GetLane(hn::MinOfLanes(tag, least.x)), hn::GetLane(hn::MinOfLanes(tag, least.y)),
                 hn::GetLane(hn::MinOfLanes(tag, least.z))},
                {hn::GetLane(hn::MaxOfLanes(tag, most.x)), hn::GetLane(hn::MaxOfLanes(tag, most.y)),
                 hn::GetLane(hn::MaxOfLanes(tag, most.z))}};
    }

    V3 least;
    V3 most;
    V poison;
};

bool include_one_by_one(const Batch& batch, std::size_t first, Bounds& reached) {
    bool are_finite = true;
    for (std::size_t i = first; i < batch.count; ++i) {
        const Vec3 position = batch.vector(Channel::x, i);
        if (is_finite(position)) reached.include({position, position});
        are_finite &= is_finite(position);
    }
    return are_finite;
}

template <bool Moves>
bool finish_step(const Batch& batch, const Integration& step, Bounds& reached) {
    const Columns3 position(batch, Channel::x);
    const Columns3 velocity(batch, Channel::vx);
    const Columns3 acceleration(batch, Channel::ax);
    const double *mass = batch[Channel::mass], *age = batch[Channel::age];
    const double *life = batch[Channel::life], *dead = batch[Channel::dead];
    const V dt = all(step.dt);
    const V damping = all(step.damping);
    const std::size_t count = batch.count;
    Extent extent{all(reached.least), all(reached.most), all(0)};
    for (std::size_t start = 0; start < count; start += 64) {
        const std::size_t end = std::min(start + 64, count);
        std::uint64_t dying = 0;
        for (std::size_t i = start; i < end; i += kLanes) {
            V3 moved = position.at(i);
            if constexpr (Moves) {
                // The position moves by the velocity from before this step's acceleration.
                const V3 before = velocity.at(i);
                moved = moved + before * dt;
                position.set(i, moved);
                velocity.set(i, (before + acceleration.at(i) * (all(1) / load(mass + i)) * dt) * damping);
            }
            dying |= bits_of_mask(hn::Or(load(age + i) >= load(life + i), load(dead + i) > all(0)))
                     << (i - start);
            if (i + kLanes <= count) extent.include(moved);
        }
        step.dying[start / 64] = dying & UINT64_MAX >> (64 - (end - start));
    }
    const bool is_poisoned = !hn::AllTrue(Doubles(), extent.poison == all(0));
    if (!is_poisoned) reached = extent.reduced();
    return include_one_by_one(batch, is_poisoned ? 0 : count - count % kLanes, reached);
}

bool integrate(const Batch& batch, const Integration& step, Bounds& reached) {
    return (step.moves ? finish_step<true> : finish_step<false>)(batch, step, reached);
}

}  // namespace nebula::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::kernels {

bool integrate(const Batch& batch, const Integration& step, Bounds& reached) {
    return NEBULA_DISPATCH(integrate)(batch, step, reached);
}

}  // namespace nebula::kernels
#endif
