#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "libnebula/check/golden/appearance.hpp"
#include "libnebula/check/golden/motion.hpp"
#include "libnebula/kinds/effect_spec.hpp"

namespace nebula::golden {

// How many steps show all that an effect does, as far as can be told without running it.
std::uint64_t steps_to_cover(const EffectSpec& effect, double dt);

// Follows a run, and tells what each emitter did in it.
class RunRecorder {
public:
    RunRecorder(const EffectSpec& effect, const DocumentState& document)
        : effect_(effect), document_(document), meters_(effect.emitters.size()) {}

    // Call this after each step.
    void watch(const Simulation& simulation);
    // Each has a source hash when `hashes_all` is set, and otherwise only where the run leaves doubt.
    std::vector<EmitterRecord> finish(const Simulation& simulation, AssetNamer& assets,
                                      bool hashes_all) const;

private:
    using Place = std::pair<Vec3, Vec3>;  // a position and a rotation

    const EffectSpec& effect_;
    const DocumentState& document_;
    std::vector<MotionMeter> meters_;
    // These two are of top-level emitters, by their indices.
    std::map<std::size_t, Place> first_places_;
    std::set<std::size_t> moving_;
};

}  // namespace nebula::golden
