// Turns the particles of stock emitters into points, as three-nebula's GPURenderer does.
#pragma once

#include "libnebula/draw/atlas.hpp"
#include "libnebula/draw/painters.hpp"
#include "libnebula/sim/simulation.hpp"

namespace nebula {

// The first birth of an emitter, which is when its texture joins the atlas.
struct FirstBirth {
    const EmitterSpec* spec;
    std::uint64_t step;
};

// Threads may share it, once it is loaded.
class PointPainter {
public:
    explicit PointPainter(const Limits& limits) : limits_(limits) {}

    // Throws for an emitter that makes the browser's renderer throw. Warns of one that it does not show.
    void load(const EmitterSpec& spec, Textures& textures, Diagnostics& warnings);

    // The simulation's sprites must share one pool. The list refers to this painter.
    void paint(const Simulation& simulation, std::span<const FirstBirth> births, DrawList& list) const;

private:
    const Atlas& atlas_of(const std::vector<Atlas::Entry>& entries) const;

    Limits limits_;
    std::map<const EmitterSpec*, const Texture*> textures_;  // null for an emitter with none
    mutable std::mutex mutex_;
    mutable std::map<std::vector<Atlas::Entry>, Atlas> atlases_;
};

}  // namespace nebula
