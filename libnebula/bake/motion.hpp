// Emitters that move or turn, and when they are back where they began.
#pragma once

#include <vector>

#include "libnebula/bake/timeline.hpp"

namespace nebula {

// Follows some of the top-level emitters, from one step of a run on.
class Motion {
public:
    struct Stray {
        const EmitterSpec* spec;
        bool has_moved;  // and not only turned
    };

    // The run must outlive it.
    Motion(const Simulation& simulation, bool (*is_followed)(const EmitterSpec*));

    // Call it after each step.
    void follow();
    // Those that are further from their start than this many of their own steps would take them.
    std::vector<Stray> strays(double steps) const;

private:
    struct Gap {
        double position = 0, velocity = 0, rotation = 0;
    };
    struct Track {
        const Emitter* emitter;
        Origin first, last;
        Gap largest_step{};
    };

    static Gap between(const Origin& a, const Origin& b);

    std::vector<Track> tracks_;
};

}  // namespace nebula
