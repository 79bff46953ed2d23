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

HWY_INLINE V sample(const Curve& curve, V t) {
    V start = all(0), span = all(1), from = all(0), rise = all(0);
    for (std::size_t i = 1; i < curve.keys.size(); ++i) {
        const Curve::Key a = curve.keys[i - 1], b = curve.keys[i];
        const auto is_past = t > all(a.t);
        start = hn::IfThenElse(is_past, all(a.t), start);
        span = hn::IfThenElse(is_past, all(b.t - a.t), span);
        from = hn::IfThenElse(is_past, all(a.value), from);
        rise = hn::IfThenElse(is_past, all(b.value - a.value), rise);
    }
    const Curve::Key first = curve.keys.front(), last = curve.keys.back();
    const V inside = hn::IfThenElse(t >= all(last.t), all(last.value), from + rise * ((t - start) / span));
    return hn::IfThenElse(t > all(first.t), inside, all(first.value));
}

HWY_INLINE V progress(const Batch& batch, std::size_t i) {
    return load(batch[Channel::age] + i) / load(batch[Channel::life] + i);
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
