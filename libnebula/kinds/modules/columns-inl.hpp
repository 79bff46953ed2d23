// What the kernels of update modules share. Highway includes it once for each target, hence the unusual
// guard.
#if defined(NEBULA_MODULES_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_MODULES_COLUMNS_INL
#undef NEBULA_MODULES_COLUMNS_INL
#else
#define NEBULA_MODULES_COLUMNS_INL
#endif

#include "libnebula/kinds/modules/update_rule.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::modules::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

struct V2 {
    V x, y;
};

// The two columns of a position or a velocity.
class Columns2 {
public:
    HWY_INLINE Columns2(const Batch& batch, Channel x) : x_(batch[x]), y_(batch[x + 1]) {}

    HWY_INLINE V2 at(std::size_t i) const { return {load(x_ + i), load(y_ + i)}; }
    HWY_INLINE V2 from(Vec2 centre, std::size_t i) const {
        return {load(x_ + i) - all(centre.x), load(y_ + i) - all(centre.y)};
    }
    HWY_INLINE void add(std::size_t i, V x, V y) const { set(i, load(x_ + i) + x, load(y_ + i) + y); }
    HWY_INLINE void multiply(std::size_t i, V factor) const {
        set(i, load(x_ + i) * factor, load(y_ + i) * factor);
    }

private:
    HWY_INLINE void set(std::size_t i, V x, V y) const {
        store(as_float(x), x_ + i);
        store(as_float(y), y_ + i);
    }

    double *x_, *y_;
};

HWY_INLINE V length_of(V2 v) {
    return hn::Sqrt(v.x * v.x + v.y * v.y);
}

// Samples curves whose keys are at the same times. The pragmas are for the player, which is compiled for
// size.
template <std::size_t Count>
HWY_INLINE std::array<V, Count> sample(std::span<const Curve, Count> curves, V t) {
    const std::vector<Curve::Key>& times = curves[0].keys;
    V start = all(0), span = all(1);
    std::array<V, Count> from, rise;
#pragma GCC unroll 4
    for (std::size_t part = 0; part < Count; ++part) from[part] = rise[part] = all(0);
    for (std::size_t i = 1; i < times.size(); ++i) {
        const auto is_past = t > all(times[i - 1].t);
        start = hn::IfThenElse(is_past, all(times[i - 1].t), start);
        span = hn::IfThenElse(is_past, all(times[i].t - times[i - 1].t), span);
#pragma GCC unroll 4
        for (std::size_t part = 0; part < Count; ++part) {
            const double a = curves[part].keys[i - 1].value, b = curves[part].keys[i].value;
            from[part] = hn::IfThenElse(is_past, all(a), from[part]);
            rise[part] = hn::IfThenElse(is_past, all(b - a), rise[part]);
        }
    }
    const V share = (t - start) / span;
    const auto has_begun = t > all(times.front().t), is_over = t >= all(times.back().t);
    std::array<V, Count> values;
#pragma GCC unroll 4
    for (std::size_t part = 0; part < Count; ++part) {
        const std::vector<Curve::Key>& keys = curves[part].keys;
        const V inside = hn::IfThenElse(is_over, all(keys.back().value), from[part] + rise[part] * share);
        values[part] = hn::IfThenElse(has_begun, inside, all(keys.front().value));
    }
    return values;
}

HWY_INLINE V sample(const Curve& curve, V t) {
    return sample(std::span<const Curve, 1>(&curve, 1), t)[0];
}

HWY_INLINE V progress(const Batch& batch, std::size_t i) {
    return load(batch[Channel::age] + i) / load(batch[Channel::life] + i);
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
