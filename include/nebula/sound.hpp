// An effect's sounds, for a program that plays them itself. They are placed and limited as in a baked file.
#pragma once

#include <cstddef>
#include <vector>

#include "nebula/asset.hpp"
#include "nebula/camera.hpp"

namespace nebula {

class Effect;  // nebula/effect.hpp

// Each asset that a sound renderer plays, once.
std::vector<AssetRef> sound_sources(const Effect& effect);

// A sound is heard from a camera, and is at full volume as near as its target, unless the effect gives a
// distance. Positions are those of a Placement.
struct Viewer {
    Camera camera;
    Vec3 up{0, 1, 0};
    double aspect = 1;  // the picture's width over its height
};

// One playing of a sound.
struct SoundCue {
    std::size_t source;  // among sound_sources()
    double delay;        // seconds from the start of the tick() or step() that gave it
    double offset;       // seconds into the sound
    double speed;        // 2 is an octave up
    double gain;
    double pan;  // -1 is left and 1 is right, as for Web Audio's StereoPannerNode
};

}  // namespace nebula
