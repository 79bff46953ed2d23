#include "libnebula/kinds/modules/pose.hpp"

#include <cmath>
#include <numbers>

#include "libnebula/core/exact_math.hpp"
#include "libnebula/kinds/modules/channels.hpp"
#include "libnebula/sim/kernels/kernels.hpp"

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
    for (std::size_t i = 0; frames_in_life > 0 && i < batch.count; ++i) {
        const auto passed_at = [&](double age) {
            return std::floor(age / batch[Channel::life][i] * frames_in_life);
        };
        const double passed =
            passed_at(batch[Channel::age][i]) - (ages_before != nullptr ? passed_at(ages_before[i]) : 0);
        double& frame = batch[Channel::frame][i];
        if (!(passed > 0)) continue;
        // An index that is not in the list means the first frame.
        const double ahead = (frame < frames ? frame : 0) + passed;
        frame = ahead - frames * std::floor(ahead / frames);
    }
}

}  // namespace nebula::modules
