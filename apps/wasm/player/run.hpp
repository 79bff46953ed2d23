#pragma once

#include <vector>

#include "apps/wasm/player/loaded_effect.hpp"
#include "nebula/buffers.hpp"
#include "nebula/system.hpp"

namespace nebula::wasm {

// A system, and where it stands in the player's space.
class Run {
public:
    Run(const LoadedEffect& loaded, std::int64_t seed, bool carries_particles);

    // Unless it jumps, the emitters move there during the next tick or step.
    void set_pose(const Placement& placement, double scale, bool jumps);
    // Until its speed is first above 0, a run starts afresh from each pose.
    void set_speed(double speed);
    // The viewer is in the player's space.
    void set_listener(Viewer viewer);
    void hide(std::size_t emitter, bool is_hidden);

    System& system() { return system_; }
    const Staging& staging() const { return staging_; }

private:
    System system_;
    bool carries_particles_;
    bool has_begun_ = false;
    Staging staging_;
    Vec3 offset_;  // how far the emitters have moved, in the effect's own units
    std::vector<std::uint8_t> is_hidden_;
};

}  // namespace nebula::wasm
