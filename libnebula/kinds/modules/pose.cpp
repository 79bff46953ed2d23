#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libnebula/kinds/modules/pose.cpp"
#include <hwy/foreach_target.h>

#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/kinds/modules/channels.hpp"
#include "libnebula/kinds/modules/pose.hpp"
#include "libnebula/sim/kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nebula::modules::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

void advance_frames(const Pose& pose, const Batch& batch, const double* ages_before) {
    const double *const ages = batch[Channel::age], *const lives = batch[Channel::life];
    double* const shown = batch[Channel::frame];
    const V frames = all(pose.frames), frames_in_life = all(pose.frames_in_life);
    for (std::size_t i = 0, count = batch.count; i < count; i += kLanes) {
        const V life = load(lives + i), frame = load(shown + i);
        V passed = hn::Floor(load(ages + i) / life * frames_in_life);
        if (ages_before != nullptr)
            passed = passed - hn::Floor(load(ages_before + i) / life * frames_in_life);
        // An index that is not in the list means the first frame.
        const V ahead = hn::IfThenElseZero(frame < frames, frame) + passed;
        const V wrapped = ahead - frames * hn::Floor(ahead / frames);
        store(hn::IfThenElse(passed > all(0), wrapped, frame), shown + i);
    }
}

}  // namespace nebula::modules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula::modules {

double Pose::degrees_of(const Batch& batch, std::size_t i) const {
    const double own = batch[kDegrees][i];
    if (!faces_velocity) return own;
    const double right = batch[Channel::vx][i], down = batch[Channel::vy][i];
    if (right == 0 && down == 0) return own;
    return exact::to_float(own - exact::atan2(down, right) * (180 / std::numbers::pi));
}

void Pose::show_rotation(const Batch& batch) const {
    constexpr double kRadians = std::numbers::pi / 180;
    if (!faces_velocity) return kernels::scale(batch[kDegrees], batch.count, kRadians, batch[Channel::rz]);
    for (std::size_t i = 0; i < batch.count; ++i) batch[Channel::rz][i] = degrees_of(batch, i) * kRadians;
}

void Pose::play_frames(const Batch& batch, const double* ages_before) const {
    if (frames_in_life > 0) NEBULA_DISPATCH(advance_frames)(*this, batch, ages_before);
}

}  // namespace nebula::modules
#endif
