#include "apps/wasm/player/run.hpp"

#include "libnebula/core/usage.hpp"
#include "libnebula/core/vector.hpp"

namespace nebula::wasm {

Run::Run(const LoadedEffect& loaded, std::int64_t seed, bool carries_particles)
    : system_(loaded.effect, {.seed = seed, .sound_seconds = loaded.sound_seconds}),
      carries_particles_(carries_particles) {}

// A run that leaves its particles behind is simulated around the point where it starts. So forces that have a
// centre act as their author saw them, wherever the effect is played.
void Run::set_pose(const Placement& placement, double scale, bool jumps) {
    require(is_finite(placement.position) && std::isfinite(scale),
            "a run's position and scale must be finite");
    // What is alive grows and shrinks around the emitters, and not around where they started.
    staging_.placement.position = staging_.placement.position + offset_ * (staging_.scale - scale);
    staging_.scale = scale;
    // With no size there is nothing to see, and no rotation to read.
    if (scale == 0) return;
    if (carries_particles_) {
        staging_.placement = placement;
        return;
    }

    const bool is_starting = !has_begun_ && system_.steps() == 0;
    if (is_starting) staging_.placement.position = placement.position;
    offset_ = (placement.position - staging_.placement.position) * (1 / scale);
    const Placement moved{offset_, placement.rotation};
    if (is_starting || jumps) {
        system_.place(moved);
    } else {
        system_.move_to(moved);
    }
}

void Run::set_speed(double speed) {
    system_.set_time_scale(speed);
    has_begun_ |= speed > 0;
}

void Run::set_listener(Viewer viewer) {
    const Quaternion turn = turn_of(staging_.placement);
    const Quaternion turn_back{turn.axis, -turn.w};
    Camera& camera = viewer.camera;
    for (Vec3* point : {&camera.eye, &camera.target})
        *point = rotated(*point - staging_.placement.position, turn_back) * (1 / staging_.scale);
    if (camera.ortho_height) *camera.ortho_height /= staging_.scale;
    viewer.up = rotated(viewer.up, turn_back);
    system_.set_listener(viewer);
}

void Run::hide(std::size_t emitter, bool is_hidden) {
    if (emitter >= is_hidden_.size()) is_hidden_.resize(emitter + 1);
    is_hidden_[emitter] = is_hidden ? 1 : 0;
    staging_.is_hidden = is_hidden_;
}

}  // namespace nebula::wasm
