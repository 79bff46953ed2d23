#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libnebula/kinds/classic/spec.hpp"

namespace nebula::classic {

// The first birth of an emitter, which is when its texture joins GPURenderer's atlas.
struct FirstBirth {
    const ClassicEmitter* spec;
    std::uint64_t step;
};

// The browser's pools of sprite objects. They are followed because they show: sprites at equal depth are
// drawn in the order in which the objects were made, not that of birth.
class SpritePools {
public:
    // Each texture initializer has a pool, and the other emitters share one. GPURenderer has one for all,
    // which numbers its slots.
    void add(const ClassicEmitter& spec, Look look);

    void on_births(const Node& node, Emitter& emitter, std::size_t first, std::uint64_t step);
    void on_step(const Emitter& emitter);
    // The browser returns the objects of the newest particles first.
    void on_deaths(const Emitter& emitter, std::span<const std::uint32_t> dying);
    void on_kill(const Emitter& emitter);

    // Sprites with neither Alpha nor Color share one material, and so the rotation that was written last.
    double shared_rotation(const EmitterSpec& spec) const {
        return pools_[pool_of_.at(spec.index)].shared_rotation;
    }
    // With GPURenderer, how many slots have been asked for.
    double objects_made() const { return objects_made_; }
    const std::vector<FirstBirth>& first_births() const { return first_births_; }

private:
    struct Pool {
        std::vector<double> returned;
        double shared_rotation = 0;
    };

    Pool& pool_of(const Emitter& emitter) { return pools_[pool_of_[emitter.spec->index]]; }
    double take(Pool& pool);

    std::vector<Pool> pools_{1};        // the first is the shared one
    std::vector<std::size_t> pool_of_;  // by the emitter's index
    double objects_made_ = 0;
    std::vector<FirstBirth> first_births_;
};

}  // namespace nebula::classic
