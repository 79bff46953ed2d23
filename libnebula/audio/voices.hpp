// Turns a new particle into a voice.
#pragma once

#include "libnebula/audio/births.hpp"
#include "libnebula/audio/mixer.hpp"
#include "libnebula/draw/view.hpp"
#include "libnebula/effect/sound.hpp"
#include "nebula/sound.hpp"

namespace nebula {

// Hears what a camera sees.
class Listener {
public:
    Listener(const Camera& camera, Size picture);
    // The camera sees a flat scene upright, and so mirrors nothing.
    Listener(const Viewer& viewer, bool is_flat);

    // Where a particle of this emitter is in the camera's world.
    Vec3 place(const EmitterSpec& emitter, const Birth& birth) const;
    // Web Audio's inverse distance model.
    double gain_at(Vec3 place, const SoundSpec& sound) const;
    // From -1 at the picture's left edge to 1 at its right.
    double pan_at(Vec3 place) const;

private:
    void step_back_from_plane();

    Camera camera_;
    ViewAxes axes_;
    double half_width_;  // at depth 1, for a perspective camera
};

struct SoundLength {
    double rate;  // frames a second
    double frames;
};

// Call this at the end of the step of the birth, when the particle looks as its first frame shows it. Returns
// nothing for one that makes no sound. `stream` tells an emitter's renderers apart. The voice's `sound` is
// left to the caller.
std::optional<Voice> voice_of(const Node& node, const Birth& birth, std::int64_t onset, const SoundSpec& spec,
                              std::size_t stream, SoundLength sound, const Listener& listener);

}  // namespace nebula
