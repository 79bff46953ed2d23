// Which steps the frames show, and what is drawn in each.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "libnebula/bake/birth_window.hpp"

namespace nebula {

// What every bake works from.
struct Subject {
    const EffectSpec& effect;
    const Scene& scene;
    SystemOptions system;
};

struct Timeline {
    std::vector<std::uint64_t> steps;  // one for each frame, never falling
    // A loop draws each frame from several moments, a period apart, so that what outlives the last frame
    // goes on in the first.
    std::uint64_t period = 0;
    std::size_t layers = 1;
    BirthWindow births;
};

// Plays a timeline as often as framing and drawing ask. The run up to the first frame of each layer is made
// once, and each playing goes on from copies.
class Playback {
public:
    // Both must outlive it.
    Playback(const Subject& of, const Timeline& timeline) : subject(of), timeline_(timeline) {}

    // Gives what each frame shows in turn. Returns the run's warnings.
    Diagnostics play(const std::function<void(DrawItems)>& visit);
    // From now on the other's frames follow this one's, so that one camera can be found for both.
    void go_on_with(Playback& other) { followers_.push_back(&other); }

    const Subject& subject;

private:
    Simulation start() const;
    // One for each layer, at its first frame.
    std::vector<Simulation> first_frames();

    const Timeline& timeline_;
    std::vector<Simulation> snapshots_;
    std::vector<Playback*> followers_;
};

}  // namespace nebula
