#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/draw/buffers/sprite_records.cpp"
#include <hwy/foreach_target.h>

#include <cstring>

#include "libnebula/draw/buffers/sprite_records.hpp"
#include "libnebula/draw/painter.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

struct alignas(64) FloatBlock : std::array<float, kBatchSize> {};
using Float4 = float __attribute__((vector_size(16)));

// The fields of a record that differ from sprite to sprite.
struct Fields {
    std::array<FloatBlock, 3> position, shape;
    std::array<FloatBlock, 4> colour;
};

HWY_INLINE void narrow(V value, FloatBlock& to, std::size_t i) {
    const hn::Rebind<float, Doubles> floats;
    hn::StoreU(hn::DemoteTo(floats, value), floats, &to[i]);
}

// Returns whether every sprite is sure to be drawn.
bool narrow_geometry(const SpriteBatch& sprites, const RecordSetting& setting, Fields& fields,
                     double* depths) {
    const Stage stage = setting.stage;
    const V3 sort_axis = all(setting.view.sort_axis());
    const V sort_offset = all(setting.view.sort_offset());
    const auto [xs, ys, zs] = sprites.position;
    const double *const widths = sprites.width, *const heights = sprites.height,
                        *const rotations = sprites.rotation;
    std::uint64_t doubtful = 0;
    for (std::size_t i = 0, count = sprites.count; i < count; i += kLanes) {
        V3 at{load(xs + i), load(ys + i), load(zs + i)};
        const V width = heights != nullptr ? load(widths + i) : hn::Abs(load(widths + i));
        const V height = heights != nullptr ? load(heights + i) : width;
        const V rotation = load(rotations + i);
        // NaN and infinity survive a sum.
        const V sum = hn::Abs(at.x + at.y + at.z + width + height) + hn::Abs(rotation);
        const auto is_sure = hn::AndNot(width == all(0), sum < all(kMostRotation));
        doubtful |= bits_of_mask(hn::AndNot(is_sure, hn::FirstN(Doubles(), count - i)));

        if (stage.moves)
            at = all(stage.x) * at.x + all(stage.y) * at.y + all(stage.z) * at.z + all(stage.origin);
        store(dot(sort_axis, at) + sort_offset, depths + i);
        narrow(at.x, fields.position[0], i);
        narrow(at.y, fields.position[1], i);
        narrow(at.z, fields.position[2], i);
        narrow(width * all(stage.scale), fields.shape[0], i);
        narrow(height * all(stage.scale), fields.shape[1], i);
        narrow(rotation, fields.shape[2], i);
    }
    return doubtful == 0;
}

// As usable() does, and then tinted.
void narrow_colour(const double* from, std::size_t count, float tint, FloatBlock& to) {
    for (std::size_t i = 0; i < count; i += kLanes) {
        const V value = load(from + i);
        const V capped = hn::IfThenElse(value < all(kMostUsable), value, all(kMostUsable));
        narrow(hn::IfThenElseZero(value > all(0), capped) * all(tint), to, i);
    }
}

HWY_INLINE Float4 four_from(const FloatBlock& column, std::size_t i) {
    Float4 values;
    std::memcpy(&values, &column[i], sizeof values);
    return values;
}

// Takes four neighbouring fields of four records, and writes them at `offset` in each.
HWY_INLINE void store_across(Float4 a, Float4 b, Float4 c, Float4 d, DrawRecord* records,
                             std::size_t offset) {
    const Float4 ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5),
                 ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Float4 cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5),
                 cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    const auto put = [&](std::size_t record, Float4 values) {
        std::memcpy(reinterpret_cast<char*>(records + record) + offset, &values, sizeof values);
    };
    put(0, __builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5));
    put(1, __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7));
    put(2, __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5));
    put(3, __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7));
}

bool write_records(const SpriteBatch& sprites, const RecordSetting& setting, DrawRecord* records,
                   double* depths) {
    Fields fields;
    const std::size_t count = sprites.count;
    const bool are_all_drawn = narrow_geometry(sprites, setting, fields, depths);
    for (std::size_t part = 0; part < 3; ++part)
        narrow_colour(sprites.colour[part], count, setting.tint[part], fields.colour[part]);
    narrow_colour(sprites.opacity, count, 1, fields.colour[3]);

    const Float4 style{};
    const Float4 least_alpha = Float4{} + static_cast<float>(sprites.material->alpha_test);
    const auto& [position, shape, colour] = fields;
    for (std::size_t i = 0; i < count; i += 4) {
        store_across(four_from(position[0], i), four_from(position[1], i), four_from(position[2], i), style,
                     records + i, offsetof(DrawRecord, position));
        store_across(four_from(shape[0], i), four_from(shape[1], i), four_from(shape[2], i), least_alpha,
                     records + i, offsetof(DrawRecord, shape));
        store_across(four_from(colour[0], i), four_from(colour[1], i), four_from(colour[2], i),
                     four_from(colour[3], i), records + i, offsetof(DrawRecord, colour));
    }
    return are_all_drawn;
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

bool write_records(const SpriteBatch& sprites, const RecordSetting& setting, DrawRecord* records,
                   double* depths) {
    return NEBULA_DISPATCH(write_records)(sprites, setting, records, depths);
}

}  // namespace nebula
#endif
