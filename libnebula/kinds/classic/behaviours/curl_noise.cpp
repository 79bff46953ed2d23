// CurlNoise: the curl, by central differences, of three offset copies of Perlin's improved noise.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/classic/behaviours/curl_noise.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "libnebula/kinds/classic/behaviour.hpp"
#include "libnebula/kinds/classic/behaviours/noise_tables.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::classic::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

HWY_INLINE std::uint64_t pair_at(const std::uint8_t* table, std::uint64_t index) {
    std::uint16_t pair = 0;
    std::memcpy(&pair, table + index, sizeof pair);
    return pair;
}

// The gradient bytes of a cell's eight corners; the byte of corner (x, y, z) is number 4y + 2x + z.
// Seven narrow loads are faster than vector gathers.
HWY_INLINE std::uint64_t corners_of(const NoiseTables& tables, std::uint64_t cell) {
    const std::uint64_t y = cell >> 8 & 255;
    const std::uint64_t z = cell >> 16;
    const std::uint64_t along_x = pair_at(tables.permutation.data(), cell & 255);
    const std::uint64_t near = pair_at(tables.permutation.data(), (along_x & 255) + y);
    const std::uint64_t far = pair_at(tables.permutation.data(), (along_x >> 8) + y);
    const std::uint8_t* gradients = tables.gradients.data() + z;
    return pair_at(gradients, near & 255) | pair_at(gradients, far & 255) << 16 |
           pair_at(gradients, near >> 8) << 32 | pair_at(gradients, far >> 8) << 48;
}

template <int Bit>
HWY_INLINE V chosen_by(Bits corners, V if_set, V if_clear) {
    const hn::RebindToSigned<Doubles> tag;
    const auto chooser = hn::BitCast(tag, hn::ShiftLeft<63 - Bit>(corners));
    return hn::BitCast(Doubles(),
                       hn::IfNegativeThenElse(chooser, hn::BitCast(tag, if_set), hn::BitCast(tag, if_clear)));
}

template <int Bit>
HWY_INLINE V negated_by(Bits corners, V value) {
    return from_bits(bits_of(value) ^ (hn::ShiftLeft<63 - Bit>(corners) & bits_of(all(-0.0))));
}

template <int Corner>
HWY_INLINE V gradient(Bits corners, V x, V y, V z) {
    constexpr int kByte = 8 * Corner;
    const V u = chosen_by<kByte + kUIsY>(corners, y, x);
    const V v = chosen_by<kByte + kVIsY>(corners, y, z);
    return negated_by<kByte + kNegateU>(corners, u) + negated_by<kByte + kNegateV>(corners, v);
}

HWY_INLINE V smoothed(V t) {
    return t * t * t * (t * (t * all(6) - all(15)) + all(10));
}
HWY_INLINE V mix(V t, V a, V b) {
    return a + t * (b - a);
}
HWY_INLINE V3 floored(const V3& p) {
    return {hn::Floor(p.x), hn::Floor(p.y), hn::Floor(p.z)};
}

// A whole number modulo 256. Adding 1.5 * 2^52 puts it in the low bits.
HWY_INLINE Bits low_byte(V whole) {
    return bits_of(whole + all(0x1.8p52)) & all_bits(255);
}

HWY_INLINE V blend_corners(Bits corners, const V3& p) {
    const V3 q = p - all(Vec3{1, 1, 1});
    const V u = smoothed(p.x);
    const V v = smoothed(p.y);
    const V front = mix(v, mix(u, gradient<0>(corners, p.x, p.y, p.z), gradient<2>(corners, q.x, p.y, p.z)),
                        mix(u, gradient<4>(corners, p.x, q.y, p.z), gradient<6>(corners, q.x, q.y, p.z)));
    const V back = mix(v, mix(u, gradient<1>(corners, p.x, p.y, q.z), gradient<3>(corners, q.x, p.y, q.z)),
                       mix(u, gradient<5>(corners, p.x, q.y, q.z), gradient<7>(corners, q.x, q.y, q.z)));
    return mix(smoothed(p.z), front, back);
}

class NoiseField {
public:
    NoiseField(const Batch& batch, double scale, const NoiseTables& tables)
        : position_(batch, Channel::x), count_(batch.count), scale_(scale), tables_(tables) {}

    // How much one component of the potential changes across `nudge`, either side of each particle.
    void difference(Vec3 offset, Vec3 nudge, Block& out) const {
        Block behind;
        sample(nudge, offset, out);
        sample(nudge * -1, offset, behind);
        for (std::size_t i = 0; i < count_; i += kLanes) store(load(&out[i]) - load(&behind[i]), &out[i]);
    }

private:
    void sample(Vec3 nudge, Vec3 offset, Block& out) const {
        alignas(64) std::array<std::uint64_t, kBatchSize> cells;
        std::array<Block, 3> within;
        std::size_t end = 0;
        for (; end < count_; end += kLanes) {
            const V3 point = position_.at(end) * all(scale_) + all(nudge) + all(offset);
            const V3 cell = floored(point);
            hn::Store(
                low_byte(cell.x) | hn::ShiftLeft<8>(low_byte(cell.y)) | hn::ShiftLeft<16>(low_byte(cell.z)),
                Words(), &cells[end]);
            store(point.x - cell.x, &within[0][end]);
            store(point.y - cell.y, &within[1][end]);
            store(point.z - cell.z, &within[2][end]);
        }
        for (std::size_t i = 0; i < end; ++i) cells[i] = corners_of(tables_, cells[i]);
        for (std::size_t i = 0; i < end; i += kLanes) {
            const V3 point = {load(&within[0][i]), load(&within[1][i]), load(&within[2][i])};
            store(blend_corners(hn::Load(Words(), &cells[i]), point), &out[i]);
        }
    }

    Columns3 position_;
    std::size_t count_;
    double scale_;
    const NoiseTables& tables_;
};

void curl(const Batch& batch, double scale, double strength, const NoiseTables& tables, double dt) {
    constexpr double kStep = 0.1;
    constexpr std::array<Vec3, 3> kOffsets = {
        {{0, 0, 0}, {31.416, 47.853, 12.793}, {71.123, 13.547, 91.371}}};
    constexpr std::array<Vec3, 3> kNudges = {{{kStep, 0, 0}, {0, kStep, 0}, {0, 0, kStep}}};
    const NoiseField field(batch, scale, tables);
    for (int axis = 0; axis < 3; ++axis) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        Block rising;
        Block falling;
        field.difference(kOffsets[last], kNudges[next], rising);
        field.difference(kOffsets[next], kNudges[last], falling);
        double* velocity = batch[Channel::vx + axis];
        for (std::size_t i = 0; i < batch.count; i += kLanes) {
            const V slope = (load(&rising[i]) - load(&falling[i])) * all(1 / (2 * kStep));
            store(load(velocity + i) + slope * all(strength * dt), velocity + i);
        }
    }
}

}  // namespace nebula::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::classic {
namespace {

class CurlNoise : public BehaviourRule {
public:
    explicit CurlNoise(const Fields& fields)
        : scale_(fields.number("scale")),
          strength_(fields.number("strength")),
          tables_(static_cast<std::uint32_t>(to_int32(fields.number("seed")))) {}

    void add_update(BehaviourCompiler& compiler) const override {
        compiler.program.has_costly_update = true;
        compiler.program.add_update([this, dt = compiler.dt](const Batch& batch) {
            NEBULA_DISPATCH(curl)(batch, scale_, strength_, tables_, dt);
        });
    }

private:
    double scale_, strength_;
    NoiseTables tables_;
};

}  // namespace

RulePointer read_curl_noise(const Fields& fields) {
    return std::make_unique<CurlNoise>(fields);
}

}  // namespace nebula::classic
#endif
